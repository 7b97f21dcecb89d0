import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithData, scratchFolder, testData } from "../../build/testing/test-data.ts";
import { expectMetrics } from "../../shared/metrics/testing/expect-metrics.ts";
import { evaluateFiles } from "./evaluate-files.ts";

describeWithData("TrackEval's stored scores", () => {
  test.each(["MOT17-05-MPNTrack", "MOT17-02-ByteTrack", "PETS09-S2L1-OC-SORT", "TUD-Stadtmitte-sample"])(
    "%s",
    async (name) => {
      const stored = JSON.parse(readFileSync(testData("data/metrics/expected.json"), "utf8")).cases[name];
      const [gt, tracks] = [
        testData("data/metrics", name, "gt.txt"),
        testData("data/metrics", name, "tracker.txt"),
      ];
      const inferred = await evaluateFiles(gt, tracks);
      expectMetrics(inferred.metrics, stored.metrics);
      expect(inferred.notes).toEqual([expect.stringContaining(`Scored as ${stored.benchmark}`)]);
      const plain = await evaluateFiles(gt, tracks, "MOT15");
      expectMetrics(plain.metrics, stored.metrics_without_preprocessing ?? stored.metrics);
    },
  );
});

function score(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return evaluateFiles(join(folder, "gt.txt"), join(folder, "tracks.txt"));
}

const PERSON = "1,1,10,10,20,40,1,1,1\n";
const TWO_TRACKS = "1,1,10,10,20,40,0.9,-1,-1,-1\n1,2,100,10,20,40,0.8,-1,-1,-1\n";

test("scores a tracker that found nothing", async () => {
  const { metrics } = await score({ "gt.txt": PERSON, "tracks.txt": "" });
  expect(metrics).toMatchObject({ HOTA: 0, LocA: 1, MOTA: 0, FN: 1, ML: 1, IDFN: 1 });
});

test("counts boxes of no or negative size as false positives", async () => {
  const tracks = "1,1,10,10,0,40,1,-1,-1,-1\n1,2,30,50,-20,-40,nan,-1,-1,-1\n";
  const { metrics, notes } = await score({ "gt.txt": PERSON, "tracks.txt": tracks });
  expect(metrics).toMatchObject({ TP: 0, FP: 2 });
  expect(notes).toContainEqual(expect.stringContaining("2 boxes with no area"));
});

test("tells MOT20 by the sequence's name", async () => {
  const files = { "gt.txt": `${PERSON}1,2,100,10,20,40,0,6,1\n`, "tracks.txt": TWO_TRACKS };
  expect((await score(files)).metrics.FP).toBe(1);
  expect((await score({ ...files, "seqinfo.ini": "[Sequence]\nname=MOT20-01\n" })).metrics.FP).toBe(0);
});

test("does not take the second line of labels.txt for MOT's distractor", async () => {
  const files = { "gt.txt": `${PERSON}1,2,100,10,20,40,1,2,1\n`, "tracks.txt": TWO_TRACKS };
  expect((await score({ ...files, "labels.txt": "car\nvan\n" })).metrics.TP).toBe(2);
  const { metrics, notes } = await score(files);
  expect(metrics.TP).toBe(1);
  expect(notes).toContainEqual(expect.stringContaining("leaves out 1 box with flag 1"));
});

test("refuses swapped files, detections, and frames past the sequence", async () => {
  await expect(score({ "gt.txt": TWO_TRACKS, "tracks.txt": PERSON })).rejects.toThrow(
    /line 1: .*tracker's output/,
  );
  await expect(score({ "gt.txt": PERSON, "tracks.txt": "1,-1,1,1,5,5,0.9\n" })).rejects.toThrow(
    /tracks.txt: .*no ID/,
  );
  const files = {
    "gt.txt": PERSON,
    "tracks.txt": "3,1,1,1,5,5,1\n",
    "seqinfo.ini": "[Sequence]\nseqLength=2\n",
  };
  await expect(score(files)).rejects.toThrow(/tracks.txt, line 1: frame 3 is past the end of .*seqinfo.ini/);
});
