import type { PackedRows } from "./packed-rows.ts";

/** Rows by frame. Those of `frames[n]` are at `order[starts[n]]` up to `order[starts[n + 1]]`, in their own order. */
export interface FrameGroups {
  /** Rising, and only those that have rows. */
  frames: Float64Array;
  starts: Int32Array;
  order: Int32Array;
}

export const groupByFrame = (rows: readonly { frame: number }[]): FrameGroups =>
  frameGroups({ length: rows.length, frameAt: (index) => rows[index]!.frame });

export function frameGroups(rows: Pick<PackedRows, "length" | "frameAt">): FrameGroups {
  const groupOf = new Map<number, number>();
  const groups = new Int32Array(rows.length);
  const sizes: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const frame = rows.frameAt(index);
    let group = groupOf.get(frame);
    if (group === undefined) groupOf.set(frame, (group = sizes.push(0) - 1));
    groups[index] = group;
    sizes[group]!++;
  }

  const frames = Float64Array.from(groupOf.keys()).sort();
  const starts = new Int32Array(frames.length + 1);
  const next = new Int32Array(frames.length);
  frames.forEach((frame, rank) => {
    const group = groupOf.get(frame)!;
    next[group] = starts[rank]!;
    starts[rank + 1] = starts[rank]! + sizes[group]!;
  });
  const order = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) order[next[groups[index]!]!++] = index;
  return { frames, starts, order };
}

/** A row that gives a second box of one frame the same ID, and what to say of it. Null where there is none. */
export function findRepeatedId(
  rows: PackedRows,
  firstFrame: 0 | 1,
): { index: number; problem: string } | null {
  const latest = new Map<number, number>();
  for (const index of frameGroups(rows).order) {
    const frame = rows.frameAt(index);
    const id = rows.idAt(index);
    if (id === null) continue;
    const earlier = latest.get(id);
    if (earlier !== undefined && rows.frameAt(earlier) === frame) {
      const twice = `ID ${id} is in frame ${frame + firstFrame - 1} twice, here and on line ${rows.lineAt(earlier)}.`;
      return { index, problem: `${twice} Remove one box, or give it another ID.` };
    }
    latest.set(id, index);
  }
  return null;
}
