import { mix } from "../box.ts";
import type { Row } from "../formats/row.ts";
import { newBox, type TrackBox } from "../project/chunk.ts";

export type ImportSource = "imported" | "tracked";

/** In pixels. Files round both their keyframes and what lies between to hundredths. */
const ROUNDING = 0.0201;
const SIDES = ["x", "y", "width", "height"] as const;

/** The boxes to store for one track's rows, which are in frame order: a list for each unbroken span. */
export function spansOfRows(rows: readonly Row[], source: ImportSource): TrackBox[][] {
  // Where nearly every box is called a keyframe, the word says nothing.
  const between = rows.filter(({ keyframe }) => keyframe === false).length;
  const isSparse = source === "imported" && between >= rows.length / 3;
  const boxOf = (row: Row): TrackBox => {
    const kind = row.keyframe === false ? "interpolated" : isSparse && row.keyframe ? "drawn" : source;
    const box = newBox(row, kind, row.score);
    box.visibility = row.visibility;
    box.occluded = row.occluded ?? false;
    box.ignore = row.ignore;
    return box;
  };
  const starts = rows.flatMap(({ frame }, index) => (rows[index - 1]?.frame === frame - 1 ? [] : [index]));
  return starts.map((start, index) => {
    const boxes = withoutDerived(rows.slice(start, starts[index + 1]).map(boxOf));
    boxes.at(-1)!.leaves = isSparse && index < starts.length - 1;
    return boxes;
  });
}

/** Leaves out each run of interpolated boxes that the two around it give again. */
function withoutDerived(boxes: TrackBox[]): TrackBox[] {
  const kept: TrackBox[] = [];
  let from = 0;
  for (const [index, box] of boxes.entries()) {
    if (box.source === "interpolated" && index > 0 && index < boxes.length - 1) continue;
    const run = boxes.slice(from + 1, index);
    if (!run.every((other) => liesBetween(other, boxes[from]!, box)))
      for (const other of run) kept.push(other);
    kept.push(box);
    from = index;
  }
  return kept;
}

function liesBetween(box: TrackBox, before: TrackBox, after: TrackBox): boolean {
  const line = mix(before, after, (box.frame - before.frame) / (after.frame - before.frame));
  return (
    SIDES.every((side) => Math.abs(box[side] - line[side]) <= ROUNDING) &&
    box.score === null &&
    box.visibility === before.visibility &&
    box.occluded === before.occluded &&
    box.ignore === before.ignore
  );
}
