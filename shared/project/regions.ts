import { centre, type Box, type Point } from "../box.ts";
import type { Region } from "./records.ts";

export function insidePolygon(points: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  points.forEach((a, index) => {
    const b = points.at(index - 1)!;
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) inside = !inside;
  });
  return inside;
}

/** Whether a model may put a box here: its centre is in an arena, if there is one, and in no ignored region. */
export function regionsAllow(regions: readonly Region[], box: Box): boolean {
  const holding = regions.filter(({ points }) => insidePolygon(points, centre(box)));
  if (holding.some(({ kind }) => kind === "ignore")) return false;
  return holding.length > 0 || !regions.some(({ kind }) => kind === "arena");
}
