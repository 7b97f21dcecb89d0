import { area, contains, type Box, type Point } from "../../shared/box.ts";
import type { PlacedBox } from "../../shared/project/frame-boxes.ts";
import type { View } from "./camera.ts";

const GRIP = 6;

/** Which edges a handle moves: −1 the left or top, 1 the right or bottom, 0 neither. */
export type Handle = Point;

export const HANDLES: Handle[] = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })))
  .filter(({ x, y }) => x || y);

export const grow = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** The edge or corner under a point, all in stage units. The middle of even a tiny box is left for moving it. */
export function handleAt(box: Box, point: Point): Handle | null {
  if (!contains(grow(box, GRIP), point)) return null;
  const side = (offset: number, length: number) => {
    const inward = Math.min(GRIP, length / 5);
    return offset < inward ? -1 : offset > length - inward ? 1 : 0;
  };
  const handle = { x: side(point.x - box.x, box.width), y: side(point.y - box.y, box.height) };
  return handle.x || handle.y ? handle : null;
}

export const cursorOf = ({ x, y }: Handle): string =>
  `${x === 0 ? "ns" : y === 0 ? "ew" : x === y ? "nwse" : "nesw"}-resize`;

export const boxBetween = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.max(Math.abs(a.x - b.x), 1),
  height: Math.max(Math.abs(a.y - b.y), 1),
});

/** Without a handle the whole box moves. An edge dragged past the opposite one flips over. */
export function dragBox({ x, y, width, height }: Box, handle: Handle | null, by: Point): Box {
  if (!handle) return { x: x + by.x, y: y + by.y, width, height };
  return boxBetween(
    { x: x + (handle.x < 0 ? by.x : 0), y: y + (handle.y < 0 ? by.y : 0) },
    { x: x + width + (handle.x > 0 ? by.x : 0), y: y + height + (handle.y > 0 ? by.y : 0) },
  );
}

/** The boxes under a stage point, smallest first. */
export const boxesUnder = (boxes: readonly PlacedBox[], view: View, point: Point): PlacedBox[] =>
  boxes
    .filter(({ box }) => contains(grow(view.boxToStage(box), 2), point))
    .sort((a, b) => area(a.box) - area(b.box));
