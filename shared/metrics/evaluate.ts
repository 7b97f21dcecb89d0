import type { Row } from "../formats/row.ts";
import { type Boxes, packBoxes } from "./boxes.ts";
import { clear } from "./clear.ts";
import { type Benchmark, compare, type Comparison, type Side } from "./comparison.ts";
import { hota } from "./hota.ts";
import { identity } from "./identity.ts";

export type { Benchmark };

/** Under TrackEval's keys, with ratios from 0 to 1. */
export type Metrics = ReturnType<typeof metricsOf>;

/** Scores tracks against ground truth as TrackEval does. MOT15 is also the others without their preprocessing. */
export const evaluate = (truth: readonly Row[], tracks: readonly Row[], benchmark: Benchmark): Metrics =>
  evaluateBoxes(packBoxes(truth, "The ground truth"), packBoxes(tracks, "The tracks"), benchmark);

export const evaluateBoxes = (truth: Boxes, tracks: Boxes, benchmark: Benchmark): Metrics =>
  metricsOf(compare(truth, tracks, benchmark));

export function metricsOf(comparison: Comparison) {
  return {
    ...hota(comparison),
    ...clear(comparison),
    ...identity(comparison),
    GT_Dets: comparison.truth.boxes,
    Dets: comparison.tracked.boxes,
    GT_IDs: scoredTracks(comparison.truth),
    IDs: scoredTracks(comparison.tracked),
  };
}

const scoredTracks = ({ lengths }: Side) => lengths.filter((length) => length > 0).length;
