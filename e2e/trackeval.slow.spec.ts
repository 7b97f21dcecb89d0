import { join } from "node:path";
import { trackEval } from "../bench/peers/trackeval.ts";
import { readGroundTruth } from "./annotator.ts";
import { expect, testData, testWithData } from "./harness/test.ts";
import { annotateTud } from "./tud.ts";

testWithData(
  "TrackEval takes a corrected export as ground truth, with every box",
  async ({ launch, folder }) => {
    const sequence = await annotateTud(launch, folder);
    const tracker = testData("data/metrics/TUD-Stadtmitte-sample/tracker.txt");
    const metrics = trackEval(join(sequence, "gt/gt.txt"), join(sequence, "seqinfo.ini"), tracker, "MOT17");
    expect(metrics.GT_Dets).toBe(readGroundTruth(sequence).length);
    expect(metrics.HOTA).toBeGreaterThan(0.2);
  },
);
