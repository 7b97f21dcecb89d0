import { area, centre, type Box, type Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { crop, roundHalfToEven } from "../crop.ts";

const SMALLEST_SIDE = 10;

/** The square of whole pixels that is `factor` times as wide as the box, on average. */
export function windowAround(box: Box, factor: number): Box {
  const side = Math.max(Math.ceil(Math.sqrt(area(box)) * factor), 1);
  const { x, y } = centre(box);
  return { x: roundHalfToEven(x - side / 2), y: roundHalfToEven(y - side / 2), width: side, height: side };
}

/** The authors pad with black, and their padding also covers the frame's last row and column. */
export const cropAround = (frame: Picture, box: Box, factor: number, side: number): Picture =>
  crop(
    frame,
    windowAround(box, factor),
    { width: side, height: side },
    {
      fill: [0, 0, 0],
      sampling: "bilinear",
      readable: { width: frame.width - 1, height: frame.height - 1 },
    },
  );

/** From the network's left, top, right and bottom in the crop around `previous`, to a box in the frame. */
export function boxInFrame(corners: ArrayLike<number>, previous: Box, factor: number, frame: Size): Box {
  const side = windowAround(previous, factor).width;
  function span(axis: 0 | 1, middle: number, limit: number) {
    const edge = (share: number) => middle + (share - 0.5) * side;
    const start = Math.min(Math.max(edge(corners[axis]!), 0), limit - SMALLEST_SIDE);
    const end = Math.min(Math.max(edge(corners[axis + 2]!), SMALLEST_SIDE), limit);
    return [start, Math.max(end - start, SMALLEST_SIDE)] as const;
  }
  const [x, width] = span(0, centre(previous).x, frame.width);
  const [y, height] = span(1, centre(previous).y, frame.height);
  return { x, y, width, height };
}
