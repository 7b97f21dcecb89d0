import { groupByFrame } from "../formats/rows/frame-groups.ts";
import { PEDESTRIAN } from "../formats/mot/mot-classes.ts";
import { toMotPixel } from "../formats/mot/mot-pixels.ts";
import type { Row } from "../formats/row.ts";
import { UserError } from "../user-error.ts";

/** One side of a comparison, packed by frame. It takes a fifth of the memory of its rows. */
export interface Boxes {
  frames: Float64Array;
  /** The boxes of `frames[n]` run from `starts[n]` up to `starts[n + 1]`. */
  starts: Int32Array;
  /** Left, top, right and bottom of each box, in MOT's pixels so that every sum rounds as TrackEval's does. */
  edges: Float64Array;
  /** IDs renumbered from 0. */
  tracks: Int32Array;
  /** The ID that each of those numbers stands for. */
  ids: (number | null)[];
  classes: Int32Array;
  ignored: Uint8Array;
}

/** `name` says in messages whose rows they are. A row with no class counts as a pedestrian. */
export function packBoxes(rows: readonly Row[], name: string): Boxes {
  const { frames, starts, order } = groupByFrame(rows);
  const edges = new Float64Array(rows.length * 4);
  const tracks = new Int32Array(rows.length);
  const classes = new Int32Array(rows.length);
  const ignored = new Uint8Array(rows.length);
  const trackOf = new Map<number | null, number>();
  const lastFrame: number[] = [];

  for (let box = 0; box < order.length; box++) {
    const row = rows[order[box]!]!;
    let track = trackOf.get(row.id);
    if (track === undefined) trackOf.set(row.id, (track = lastFrame.push(NaN) - 1));
    if (row.id === null && !row.ignore) {
      throw new UserError(
        `${name}: a box in frame ${row.frame} has no ID (-1), and only tracks can be scored. Are these detections?`,
      );
    }
    if (row.id !== null && lastFrame[track] === row.frame) {
      throw new UserError(`${name}: ID ${row.id} is in frame ${row.frame} twice. Remove one box.`);
    }
    lastFrame[track] = row.frame;
    const left = toMotPixel(row.x);
    const top = toMotPixel(row.y);
    edges[box * 4] = left;
    edges[box * 4 + 1] = top;
    edges[box * 4 + 2] = left + row.width;
    edges[box * 4 + 3] = top + row.height;
    tracks[box] = track;
    classes[box] = row.motClass ?? PEDESTRIAN;
    ignored[box] = row.ignore ? 1 : 0;
  }
  return { frames, starts, edges, tracks, ids: [...trackOf.keys()], classes, ignored };
}
