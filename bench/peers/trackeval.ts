import type { Benchmark, Metrics } from "../../shared/metrics/evaluate.ts";
import { runPython } from "./run-python.ts";

export interface TrackEvalCase {
  gt: string;
  seqinfo: string;
  tracks: string;
  benchmark: Benchmark;
}

/** Scores files with PyPI's `trackeval`. Throws with its message where it refuses them. */
export const trackEval = (gt: string, seqinfo: string, tracks: string, benchmark: Benchmark): Metrics =>
  trackEvalAll([{ gt, seqinfo, tracks, benchmark }])[0]!;

/** Many cases for the price of starting Python once. */
export const trackEvalAll = (cases: TrackEvalCase[]): Metrics[] =>
  JSON.parse(runPython("run_trackeval.py", { input: cases })) as Metrics[];
