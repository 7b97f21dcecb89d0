import { assign } from "../assignment.ts";
import type { Overlaps } from "./overlaps.ts";

/** The IoU from which CLEAR and Identity count two boxes as one object. */
export const MATCH_IOU = 0.5;

/** TrackEval forgives one rounding error at a threshold, except in Identity. */
export const reaches = (iou: number, threshold: number): boolean => iou >= threshold - Number.EPSILON;

/** One frame's boxes, and its span of the overlaps. */
export interface FrameSpan {
  rows: number;
  columns: number;
  first: number;
  end: number;
}

/** The overlaps that pair a frame's boxes one to one for the greatest total gain. A gain of 0 rules one out. */
export function bestMatches(
  overlaps: Overlaps,
  frame: FrameSpan,
  gainOf: (overlap: number) => number,
): number[] {
  const { rows, columns, first, end } = frame;
  const { row, column } = overlaps;
  const candidates: number[] = [];
  const gains: number[] = [];
  for (let overlap = first; overlap < end; overlap++) {
    const gain = gainOf(overlap);
    if (gain <= 0) continue;
    candidates.push(overlap);
    gains.push(gain);
  }
  const clear = clearFavourites(overlaps, candidates, gains, columns);
  if (clear) return clear;

  // The whole matrix, empty rows included, because they bear on how ties break.
  const cost = new Float64Array(rows * columns);
  candidates.forEach((overlap, at) => (cost[row[overlap]! * columns + column[overlap]!] = -gains[at]!));
  const columnOf = assign(rows, columns, cost);
  return candidates.filter((overlap) => columnOf[row[overlap]!] === column[overlap]);
}

/** Gains closer than this are left to the solver. */
const NEAR_TIE = 1e-9;

/** Where every row has a clear favourite and no two share one, that is the only best pairing. Otherwise null. */
function clearFavourites({ row, column }: Overlaps, candidates: number[], gains: number[], columns: number) {
  const taken = new Array<boolean>(columns);
  const favourites: number[] = [];
  for (let at = 0; at < candidates.length;) {
    let best = at;
    let runnerUp = 0;
    for (at++; at < candidates.length && row[candidates[at]!] === row[candidates[best]!]; at++) {
      runnerUp = Math.max(runnerUp, Math.min(gains[at]!, gains[best]!));
      if (gains[at]! > gains[best]!) best = at;
    }
    const favourite = candidates[best]!;
    if (gains[best]! - runnerUp < NEAR_TIE || taken[column[favourite]!]) return null;
    taken[column[favourite]!] = true;
    favourites.push(favourite);
  }
  return favourites;
}
