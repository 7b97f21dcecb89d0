import { spawnSync } from "node:child_process";
import { python } from "../../build/python.js";
import { inRepository } from "../../build/repository.js";
import type { Benchmark, Metrics } from "../../shared/metrics/evaluate.ts";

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
export function trackEvalAll(cases: TrackEvalCase[]): Metrics[] {
  const { status, signal, error, stdout, stderr } = spawnSync(
    python(),
    [inRepository("bench/peers/run_trackeval.py")],
    {
      input: JSON.stringify(cases),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    },
  );
  if (error) throw error;
  if (status !== 0) throw new Error(`TrackEval failed: ${signal ?? stderr.trim().split("\n").at(-1)}`);
  return JSON.parse(stdout) as Metrics[];
}
