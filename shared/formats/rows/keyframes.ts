import { type Box, mix, rounded } from "../../box.ts";
import type { LabelledRow } from "../annotations.ts";
import { PackedRows } from "./packed-rows.ts";
import type { Reading } from "../reading/reading.ts";
import type { Row } from "../row.ts";

/** A place on a track that a sparse format spells out. */
export interface Waypoint {
  row: Row;
  line: number;
  /** False where it only says that the object has gone. The boxes before still move toward it. */
  present: boolean;
  /** Whether the object stays on until the next waypoint or, after the last, the end. */
  continues: boolean;
}

const between = (from: Row, to: Row, frame: number): Box =>
  rounded(mix(from, to, (frame - from.frame) / (to.frame - from.frame)));

/** Adds a track's box for every `step`th frame. One that is spelt out in full is dense, and has no keyframes. */
export function fillTrack(
  waypoints: Waypoint[],
  { lastFrame, step }: { lastFrame: number; step: number },
  rows: PackedRows,
  reading: Reading,
): void {
  waypoints.sort((a, b) => a.row.frame - b.row.frame);
  const fills = waypoints.map(({ row, continues }, index) => {
    const stop = waypoints[index + 1]?.row.frame ?? lastFrame + 1;
    return continues ? Math.max(0, Math.ceil((stop - row.frame) / step) - 1) : 0;
  });
  const sparse = waypoints.some(({ row, present }, index) => fills[index]! > 0 || (present && !row.keyframe));
  for (const [index, { row, line, present }] of waypoints.entries()) {
    if (!present) continue;
    const next = waypoints[index + 1]?.row;
    reading.countRows(1 + fills[index]!);
    if (!sparse) row.keyframe = undefined;
    rows.push(row, line);
    for (let count = 1; count <= fills[index]!; count++) {
      const frame = row.frame + count * step;
      rows.push({ ...row, ...(next && between(row, next, frame)), frame, keyframe: false }, line);
    }
  }
}

/** Gathers rows by track and label, since formats that list tracks give each one label. Each is by frame. */
export function byTrack(rows: Iterable<LabelledRow>): Iterable<LabelledRow[]> {
  const packed = new PackedRows();
  const tracks = new Map<number | null, Map<string, number[]>>();
  for (const row of rows) {
    let labels = tracks.get(row.id);
    if (!labels) tracks.set(row.id, (labels = new Map<string, number[]>()));
    if (!labels.get(row.label)?.push(packed.length)) labels.set(row.label, [packed.length]);
    packed.push(row);
  }
  return (function* () {
    for (const id of [...tracks.keys()].sort((a, b) => a! - b!))
      for (const indices of tracks.get(id)!.values())
        yield indices.map((index) => packed.at(index) as LabelledRow);
  })();
}

/** Whether the object is gone on the frame after this row of a track. */
export const endsRun = (track: Row[], index: number): boolean =>
  track[index + 1]?.frame !== track[index]!.frame + 1;

/** Whether a tool that interpolates would lose something unless this row of a track were a keyframe. */
export function needsKeyframe(track: Row[], index: number): boolean {
  const [before, row] = [track[index - 1], track[index]!];
  if (row.keyframe !== false || before?.frame !== row.frame - 1 || endsRun(track, index)) return true;
  return (
    row.ignore !== before.ignore ||
    row.occluded !== before.occluded ||
    row.visibility !== before.visibility ||
    row.score !== before.score ||
    row.motClass !== before.motClass ||
    (row.attributes !== before.attributes &&
      JSON.stringify(row.attributes) !== JSON.stringify(before.attributes))
  );
}

/** Whether `fillTrack` would give back exactly the rows between the first and last of these. */
export function isStraight(stretch: Row[]): boolean {
  const [from, to] = [stretch[0]!, stretch.at(-1)!];
  return stretch.slice(1, -1).every((row) => {
    const box = between(from, to, row.frame);
    return (["x", "y", "width", "height"] as const).every((key) => Math.abs(box[key] - row[key]) < 1e-9);
  });
}
