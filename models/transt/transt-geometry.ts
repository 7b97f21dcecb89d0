import { centre, type Box, type Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { crop, type Colour } from "../crop.ts";
import { CELLS } from "./transt-network.ts";

const SMALLEST_SIDE = 10;
/** How much nearness to the last place counts against the score. */
const WINDOW_INFLUENCE = 0.49;

/** From the nearer end, so that it is symmetric to the last bit and ties go to the first cell. */
const HANN = Array.from(
  { length: CELLS },
  (_, cell) => 0.5 - 0.5 * Math.cos((2 * Math.PI * Math.min(cell, CELLS - 1 - cell)) / (CELLS - 1)),
);

/** The square of whole pixels that has the area of the box with an even margin. */
export function windowAround(box: Box, factor: number): Box {
  const margin = (factor - 1) * ((box.width + box.height) / 2);
  const side = Math.max(Math.ceil(Math.sqrt((box.width + margin) * (box.height + margin))), 1);
  const start = (middle: number) => Math.floor(middle - (side + 1) / 2 + 0.5);
  return { x: start(centre(box).x), y: start(centre(box).y), width: side, height: side };
}

export const cropAround = (frame: Picture, box: Box, factor: number, side: number, fill: Colour): Picture =>
  crop(frame, windowAround(box, factor), { width: side, height: side }, { fill, sampling: "bilinear" });

/** The cell that scores best after the window penalty, with its score before it. */
export function bestCell(logits: Float32Array): { cell: number; score: number } {
  let best = { cell: 0, score: 0, penalised: -Infinity };
  for (let cell = 0; cell < CELLS ** 2; cell++) {
    const score = 1 / (1 + Math.exp(logits[2 * cell + 1]! - logits[2 * cell]!));
    const nearness = HANN[Math.floor(cell / CELLS)]! * HANN[cell % CELLS]!;
    const penalised = (1 - WINDOW_INFLUENCE) * score + WINDOW_INFLUENCE * nearness;
    if (penalised > best.penalised) best = { cell, score, penalised };
  }
  return best;
}

/** From a centre and size in the crop around `previous`, to a box whose centre is in the frame. */
export function boxInFrame(shares: ArrayLike<number>, previous: Box, factor: number, frame: Size): Box {
  const side = windowAround(previous, factor).width;
  function span(axis: 0 | 1, from: number, limit: number) {
    const middle = Math.min(Math.max(from + (shares[axis]! - 0.5) * side, 0), limit);
    const length = Math.max(Math.min(shares[axis + 2]! * side, limit), SMALLEST_SIDE);
    return [middle - length / 2, length] as const;
  }
  const [x, width] = span(0, centre(previous).x, frame.width);
  const [y, height] = span(1, centre(previous).y, frame.height);
  return { x, y, width, height };
}
