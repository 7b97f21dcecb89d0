import { area, centre, type Box, type Point, type Size } from "../../shared/box.ts";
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
  /** The side and the area for all of the object, which outlast a while in which little of it shows. */
  whole: { side: number; area: number };
  /** Its smoothed move in a frame, while most of it showed. */
  velocity: Point;
}

/** The share of a window's side within which a box is taken to be cut off by its edge. */
const EDGE = 0.03;
/** How much of the way to its due size the window goes each frame. An object that turns edge-on soon turns back. */
const [GROWS, SHRINKS] = [0.3, 0.2];
/** How many times larger or smaller across an object may come back, and what each missed frame adds to that. */
const RESIZE = { atOnce: 1.8, eachFrame: 0.01 };
/** The share of its whole area that an object may lose in a frame without seeming hidden. */
const WASTES = 0.015;
/** A box with less of the whole area than this is on a part of the object. */
const PART = 0.5;
/** The window's least side, as a share of that for the whole object. */
const LEAST_SIDE = 0.7;
/** How much of the way to the latest move the velocity goes each frame. */
const TURNS = 0.2;
/**
 * The looks on the frames after a loss, by turns: the window's width, and how far it is along the way that the
 * object was going. It may come back where it went, have moved on behind something, or turn up far off.
 */
const SWEEP = [
  { widen: 1.6, along: 0 },
  { widen: 1, along: 1 },
  { widen: 2, along: 0 },
  { widen: 1, along: 0 },
  { widen: 1.6, along: 1 },
  { widen: 3, along: 0 },
];

export const searchFrom = (box: Box, factor: number): Search => ({
  box,
  side: searchSide(box, factor),
  area: area(box),
  pace: 0,
  whole: { side: searchSide(box, factor), area: area(box) },
  velocity: { x: 0, y: 0 },
});

export const isPart = ({ whole }: Search, box: Box): boolean => area(box) < PART * whole.area;

/** The search after a sighting, `frames` after the one before. One that is not `sure` may have spilt over. */
export function moved(search: Search, box: Box, factor: number, frames: number, sure: boolean): Search {
  const [from, to, side] = [centre(search.box), centre(box), searchSide(box, factor)];
  const smoothed = {
    side: search.side * (side / search.side) ** (side > search.side ? GROWS : SHRINKS),
    area: search.area ** 0.8 * area(box) ** 0.2,
  };
  const move = { x: (to.x - from.x) / frames, y: (to.y - from.y) / frames };
  const { x, y } = search.velocity;
  const turn = isPart(search, box) || isPart(search, search.box) ? 0 : TURNS;
  return {
    box,
    ...smoothed,
    pace: Math.max(0.9 * search.pace, Math.abs(move.x), Math.abs(move.y)),
    whole: {
      side: Math.max(sure ? smoothed.side : 0, search.whole.side * Math.sqrt(1 - WASTES)),
      area: Math.max(sure ? smoothed.area : 0, search.whole.area * (1 - WASTES)),
    },
    velocity: { x: x + turn * (move.x - x), y: y + turn * (move.y - y) },
  };
}

/** What was last seen of a lost object is often a scrap of it, so the window goes back to its whole size. */
export const lost = (search: Search): Search => ({
  ...search,
  side: Math.max(search.side, search.whole.side),
});

/** Where to look, and how widely, for an object that has been missed on so many frames. */
export function sweep({ box, velocity }: Search, missed: number): { place: Box; widen: number } {
  const { widen, along } = SWEEP[missed % SWEEP.length]!;
  const frames = along * (missed + 1);
  return { place: { ...box, x: box.x + frames * velocity.x, y: box.y + frames * velocity.y }, widen };
}

/** A tight window shows the most detail, so it grows only as far as the object's pace demands. */
export function windowFor({ box, side, pace, whole }: Search, picture: Size, widen = 1): Box {
  const roomy = Math.min(Math.max(box.width, box.height) + 2 * pace, 2 * side);
  const usual = Math.max(side, roomy, LEAST_SIDE * whole.side);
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

/** Whether a box found after a loss is of about the object's last or whole size. Whatever else looks like it seldom is. */
export const couldReturn = (search: Search, box: Box, missed: number): boolean =>
  [search.area, search.whole.area].some(
    (known) =>
      Math.abs(Math.log(area(box) / known)) / 2 < Math.log(RESIZE.atOnce + RESIZE.eachFrame * missed),
  );

/** Whether the object could have got to this box by moving as it has been. */
export function isNear({ box: last, pace }: Search, box: Box): boolean {
  const [from, to] = [centre(last), centre(box)];
  return Math.hypot(to.x - from.x, to.y - from.y) < 0.6 * Math.sqrt(area(last)) + pace;
}
