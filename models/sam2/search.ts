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

export const searchFrom = (box: Box, factor: number): Search => ({
  box,
  side: searchSide(box, factor),
  area: area(box),
  pace: 0,
});

/** The search after a sighting, `frames` after the one before. */
export function moved(search: Search, box: Box, factor: number, frames: number): Search {
  const [from, to] = [centre(search.box), centre(box)];
  return {
    box,
    side: search.side ** 0.7 * searchSide(box, factor) ** 0.3,
    area: search.area ** 0.8 * area(box) ** 0.2,
    pace: Math.max(0.9 * search.pace, Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / frames),
  };
}

/** A tight window shows the most detail, so it grows only as far as the object's pace demands. */
export function windowFor({ box, side, pace }: Search, picture: Size, widen = 1): Box {
  const roomy = Math.min(Math.max(box.width, box.height) + 3 * pace, 2 * side);
  return squareOn(centreWithin(box, picture), widen * Math.max(side, roomy));
}

export function isCutOff(box: Box, window: Box): boolean {
  const [inner, outer] = [centre(box), centre(window)];
  const reach = Math.max(
    Math.abs(inner.x - outer.x) + box.width / 2,
    Math.abs(inner.y - outer.y) + box.height / 2,
  );
  return reach > (0.5 - EDGE) * window.width;
}
