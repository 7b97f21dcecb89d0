import { isDistractor, NON_MOTORISED_VEHICLE, PEDESTRIAN } from "../formats/mot/mot-classes.ts";
import { grouped } from "../formats/text/wording.ts";
import { UserError } from "../user-error.ts";
import type { Boxes } from "./boxes.ts";
import { bestMatches, type FrameSpan, MATCH_IOU, reaches } from "./match.ts";
import { Overlaps } from "./overlaps.ts";

/** MOT15 scores every box with flag 1. The others score pedestrians, and forgive boxes on distractors. */
export type Benchmark = "MOT15" | "MOT17" | "MOT20";

const MAX_BOXES_IN_FRAME = 5000;

/** What the three families of metrics share: the scored boxes, and which of them overlap. */
export interface Comparison {
  /** Those with scored boxes on both sides, in order. */
  frames: (FrameSpan & { frame: number })[];
  overlaps: Overlaps;
  /** The two tracks of each pair that ever overlaps. */
  pairs: { truth: number[]; tracked: number[] };
  truth: Side;
  tracked: Side;
}

export interface Side {
  /** Scored boxes, in all and for each track. */
  boxes: number;
  lengths: Int32Array;
  /** 1 for each box that is scored. */
  scored: Uint8Array;
}

export function compare(truth: Boxes, tracked: Boxes, benchmark: Benchmark): Comparison {
  const scoredTruth = truth.ignored.map((ignored, box) =>
    !ignored && (benchmark === "MOT15" || truth.classes[box] === PEDESTRIAN) ? 1 : 0,
  );
  const scoredTracked = new Uint8Array(tracked.tracks.length).fill(1);
  const forgives = (motClass: number) =>
    benchmark !== "MOT15" &&
    (isDistractor(motClass) || (benchmark === "MOT20" && motClass === NON_MOTORISED_VEHICLE));

  const frames: Comparison["frames"] = [];
  const overlaps = new Overlaps();
  const all = new Overlaps();
  const pairs = trackPairs(truth.ids.length);
  const rowOf = new Int32Array(MAX_BOXES_IN_FRAME);
  const columnOf = new Int32Array(MAX_BOXES_IN_FRAME);

  forEachSharedFrame(truth, tracked, (frame, a, aEnd, b, bEnd) => {
    all.length = 0;
    all.addBetween(truth.edges.subarray(a * 4, aEnd * 4), tracked.edges.subarray(b * 4, bEnd * 4));
    if (truth.classes.subarray(a, aEnd).some(forgives)) {
      const whole = { rows: aEnd - a, columns: bEnd - b, first: 0, end: all.length };
      for (const match of bestMatches(all, whole, (at) =>
        reaches(all.iou[at]!, MATCH_IOU) ? all.iou[at]! : 0,
      )) {
        if (forgives(truth.classes[a + all.row[match]!]!)) scoredTracked[b + all.column[match]!] = 0;
      }
    }

    const rows = renumber(scoredTruth, a, aEnd, rowOf);
    const columns = renumber(scoredTracked, b, bEnd, columnOf);
    const first = overlaps.length;
    for (let at = 0; at < all.length; at++) {
      const row = all.row[at]!;
      const column = all.column[at]!;
      if (!scoredTruth[a + row] || !scoredTracked[b + column]) continue;
      overlaps.add(
        rowOf[row]!,
        columnOf[column]!,
        pairs.find(truth.tracks[a + row]!, tracked.tracks[b + column]!),
        all.iou[at]!,
      );
    }
    if (rows > 0 && columns > 0) frames.push({ frame, rows, columns, first, end: overlaps.length });
  });
  return { frames, overlaps, pairs, truth: side(truth, scoredTruth), tracked: side(tracked, scoredTracked) };
}

/** Calls back with each side's span of boxes. */
function forEachSharedFrame(
  truth: Boxes,
  tracked: Boxes,
  visit: (
    frame: number,
    truthStart: number,
    truthEnd: number,
    trackedStart: number,
    trackedEnd: number,
  ) => void,
) {
  let other = 0;
  truth.frames.forEach((frame, at) => {
    while (tracked.frames[other]! < frame) other++;
    if (tracked.frames[other] !== frame) return;
    const [a, aEnd] = [truth.starts[at]!, truth.starts[at + 1]!];
    const [b, bEnd] = [tracked.starts[other]!, tracked.starts[other + 1]!];
    if (Math.max(aEnd - a, bEnd - b) > MAX_BOXES_IN_FRAME) {
      throw new UserError(
        `Frame ${frame} is over the limit of ${grouped(MAX_BOXES_IN_FRAME)} boxes that can be scored in one frame. Is the first column the frame?`,
      );
    }
    visit(frame, a, aEnd, b, bEnd);
  });
}

/** Gives each scored box of a frame its place among the scored ones, and returns how many they are. */
function renumber(scored: Uint8Array, start: number, end: number, places: Int32Array): number {
  let count = 0;
  for (let box = start; box < end; box++) if (scored[box]) places[box - start] = count++;
  return count;
}

function trackPairs(truthTracks: number) {
  const known = new Array<Map<number, number> | undefined>(truthTracks);
  const truth: number[] = [];
  const tracked: number[] = [];
  function find(truthTrack: number, trackedTrack: number): number {
    const partners = (known[truthTrack] ??= new Map<number, number>());
    let pair = partners.get(trackedTrack);
    if (pair === undefined) {
      partners.set(trackedTrack, (pair = truth.push(truthTrack) - 1));
      tracked.push(trackedTrack);
    }
    return pair;
  }
  return { truth, tracked, find };
}

function side({ tracks, ids }: Boxes, scored: Uint8Array): Side {
  const lengths = new Int32Array(ids.length);
  for (let box = 0; box < tracks.length; box++) lengths[tracks[box]!]! += scored[box]!;
  return { boxes: lengths.reduce((sum, length) => sum + length, 0), lengths, scored };
}
