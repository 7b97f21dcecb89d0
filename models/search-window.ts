import { centre, type Box, type Point, type Size } from "../shared/box.ts";

export const squareOn = ({ x, y }: Point, side: number): Box => ({
  x: x - side / 2,
  y: y - side / 2,
  width: side,
  height: side,
});

/** The box's centre, moved into the picture if need be, so that a window on it always shows some. */
export function centreWithin(box: Box, { width, height }: Size): Point {
  const { x, y } = centre(box);
  return { x: Math.min(Math.max(x, 0), width), y: Math.min(Math.max(y, 0), height) };
}

/** A box of the picture, in the pixels of a square window that is `size` across. */
export function intoWindow({ x, y, width, height }: Box, window: Box, size: number): Box {
  const zoom = size / window.width;
  return { x: (x - window.x) * zoom, y: (y - window.y) * zoom, width: width * zoom, height: height * zoom };
}

export function outOfWindow({ x, y, width, height }: Box, window: Box, size: number): Box {
  const zoom = window.width / size;
  return { x: window.x + x * zoom, y: window.y + y * zoom, width: width * zoom, height: height * zoom };
}
