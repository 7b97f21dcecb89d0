import { iou } from "../box.ts";
import type { Source, TrackBox } from "../project/chunk.ts";
import type { Path } from "../project/records.ts";
import { intersect } from "../range.ts";
import type { Draft } from "./draft.ts";
import { join, keep, spanOf, storedBoxes, without } from "./paths.ts";

const RANK: Record<Source, number> = { drawn: 3, imported: 2, tracked: 1, interpolated: 0 };
const IDENTICAL_IOU = 0.999;

/**
 * Joins paths that may overlap in time. Where both have a box the higher rank wins, and on a tie the first
 * path's. `conflicts` are the frames where that dropped a box which a person had drawn or imported.
 */
export function mergePaths(draft: Draft, first: Path, second: Path): { path: Path; conflicts: number[] } {
  const shared = intersect(first.spans, second.spans);
  const conflicts: number[] = [];
  const overlaps = shared.map((range) => {
    const byFrame = new Map<number, TrackBox>();
    for (const path of [first, second])
      for (const box of storedBoxes(draft, keep(draft, path, [range]).chunks)) {
        const rival = byFrame.get(box.frame);
        if (!rival || RANK[box.source] > RANK[rival.source]) byFrame.set(box.frame, box);
        else if (
          box.source === rival.source &&
          RANK[box.source] >= RANK.imported &&
          iou(box, rival) < IDENTICAL_IOU
        )
          conflicts.push(box.frame);
      }
    return spanOf(
      draft,
      [...byFrame.values()].sort((a, b) => a.frame - b.frame),
    );
  });
  const { states } = join([
    keep(draft, first, first.spans),
    keep(draft, second, second.spans),
    first,
    second,
  ]);
  return {
    path: { ...join([without(draft, first, shared), without(draft, second, shared), ...overlaps]), states },
    conflicts,
  };
}
