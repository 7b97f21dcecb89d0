/** Rows by frame. Those of `frames[n]` are at `order[starts[n]]` up to `order[starts[n + 1]]`, in their own order. */
export interface FrameGroups {
  /** Rising, and only those that have rows. */
  frames: Float64Array;
  starts: Int32Array;
  order: Int32Array;
}

export function groupByFrame(rows: readonly { frame: number }[]): FrameGroups {
  const groupOf = new Map<number, number>();
  const groups = new Int32Array(rows.length);
  const sizes: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const { frame } = rows[index]!;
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

/** The indices of two rows that give one ID to two boxes of a frame, or null where there are none. */
export function findRepeatedId(
  rows: readonly { frame: number; id: number | null }[],
): [number, number] | null {
  const latest = new Map<number, number>();
  for (const index of groupByFrame(rows).order) {
    const { frame, id } = rows[index]!;
    if (id === null) continue;
    const earlier = latest.get(id);
    if (earlier !== undefined && rows[earlier]!.frame === frame) return [earlier, index];
    latest.set(id, index);
  }
  return null;
}
