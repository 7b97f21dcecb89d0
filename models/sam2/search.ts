import { area, centre, type Box, type Size } from "../../shared/box.ts";
import { centreWithin, squareOn } from "../search-window.ts";
import { searchSide } from "./view.ts";

/** Where and how widely to look for an object. */
export interface Search {
  /** Where it was last found. */
  box: Box;
  /** The window's side for an object of its size, and its box's area, both smoothed. */
  side: number;
  area: number;
  /** The longest recent move from one frame to the next, in pixels. */
  pace: number;
}

/** The share of a window's side within which a box is taken to be cut off by its edge. */
const EDGE = 0.03;
/** How much of the way to its due size the window goes each frame. An object that turns edge-on soon turns back. */
const [GROWS, SHRINKS] = [0.3, 0.2];
/** How many times larger or smaller across an object may come back, and what each missed frame adds to that. */
const RESIZE = { atOnce: 1.8, eachFrame: 0.01 };

export const searchFrom = (box: Box, factor: number): Search => ({
  box,
  side: searchSide(box, factor),
  area: area(box),
  pace: 0,
});

/** The search after a sighting, `frames` after the one before. */
export function moved(search: Search, box: Box, factor: number, frames: number): Search {
  const [from, to, side] = [centre(search.box), centre(box), searchSide(box, factor)];
  return {
    box,
    side: search.side * (side / search.side) ** (side > search.side ? GROWS : SHRINKS),
    area: search.area ** 0.8 * area(box) ** 0.2,
    pace: Math.max(0.9 * search.pace, Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / frames),
  };
}

/** A tight window shows the most detail, so it grows only as far as the object's pace demands. */
export function windowFor({ box, side, pace }: Search, picture: Size, widen = 1): Box {
  const roomy = Math.min(Math.max(box.width, box.height) + 2 * pace, 2 * side);
  const usual = Math.max(side, roomy);
  const widest = Math.max(usual, 2 * Math.max(picture.width, picture.height));
  return squareOn(centreWithin(box, picture), Math.min(widen * usual, widest));
}

export function isCutOff(box: Box, window: Box): boolean {
  const [inner, outer] = [centre(box), centre(window)];
  const reach = Math.max(
    Math.abs(inner.x - outer.x) + box.width / 2,
    Math.abs(inner.y - outer.y) + box.height / 2,
  );
  return reach > (0.5 - EDGE) * window.width;
}

/** Whether a box found after a loss is of about the object's size. Whatever else looks like it seldom is. */
export const couldReturn = (search: Search, box: Box, missed: number): boolean =>
  Math.abs(Math.log(area(box) / search.area)) / 2 < Math.log(RESIZE.atOnce + RESIZE.eachFrame * missed);

/** Whether the object could have got to this box by moving as it has been. */
export function isNear({ box: last, pace }: Search, box: Box): boolean {
  const [from, to] = [centre(last), centre(box)];
  return Math.hypot(to.x - from.x, to.y - from.y) < 0.6 * Math.sqrt(area(last)) + pace;
}
