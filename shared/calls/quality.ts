import { z } from "zod";
import { key } from "../edits/edit.ts";
import type { Difference } from "../metrics/differences.ts";
import type { Metrics } from "../metrics/evaluate.ts";
import type { ExportFault } from "../quality/export-faults.ts";
import { path } from "./call-group.ts";

export const qualityCalls = {
  exportFaults: z.object({ video: key }),
  /** Scores a video's tracks against an annotation file of any format, or a colleague's project. */
  compareWithReference: z.object({ video: key, path }),
};

export interface ReferenceComparison {
  metrics: Metrics;
  /** The longest stretches and the earliest switches, where there are too many to list. */
  differences: Difference[];
  /** What was assumed of the reference. */
  notes: string[];
}

export interface QualityResults {
  exportFaults: ExportFault[];
  compareWithReference: ReferenceComparison;
}
