import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithData, testData } from "../../build/testing/test-data.ts";
import type { Row } from "../../shared/formats/row.ts";
import { detectionRate, framesToDetect } from "../../shared/linking/detection-rate.ts";
import { framesFromRows } from "../../shared/linking/detections-file.ts";
import { link } from "../../shared/linking/link.ts";
import { mean } from "../../shared/linking/statistics.ts";
import { ASSOCIATION, PEDESTRIANS } from "../../shared/linking/testing/sequences.ts";
import { readMotFile } from "../annotation-files/read-mot-file.ts";
import { readSeqinfo } from "../annotation-files/read-seqinfo.ts";
import { scoreTracks } from "./testing/score-tracks.ts";

/** Links a sequence's file, from as many frames a second as a detector would have looked at. */
async function scoreFile(folder: string, file: string, rate = Infinity) {
  const {
    imWidth = 0,
    imHeight = 0,
    frameRate = 0,
    seqLength = 0,
  } = readSeqinfo(join(folder, "seqinfo.ini"));
  const range = { first: 1, last: seqLength };
  const looked = new Set(framesToDetect(range, frameRate, rate));
  const { rows } = await readMotFile(join(folder, file));
  const frames = framesFromRows(
    rows.filter(({ frame }: Row) => looked.has(frame)),
    "person",
  );
  return scoreTracks(link(frames, { width: imWidth, height: imHeight, fps: frameRate }, range), folder);
}

describeWithData("linking real detections", () => {
  test("the association set scores 4 above filled BoT-SORT, with half its switches", async () => {
    const scores = await Promise.all(
      ASSOCIATION.map((name) => scoreFile(testData("data/association", name), "det.txt")),
    );
    expect(mean(scores.map(({ HOTA }) => HOTA))).toBeGreaterThan(0.593);
    expect(scores.reduce((sum, { IDSW }) => sum + IDSW, 0)).toBeLessThan(313 / 2);
  });

  test.each([
    ["det-detr.txt", "balanced", 0.53],
    ["det-yolox-nano.txt", "fast", 0.47],
  ] as const)("%s at the %s rate scores over %d", async (file, preset, floor) => {
    const scores = await Promise.all(
      PEDESTRIANS.map((name) => scoreFile(testData("data/mot", name), file, detectionRate(preset))),
    );
    expect(mean(scores.map(({ HOTA }) => HOTA))).toBeGreaterThan(floor);
  });

  test.each(["zebrafish-larvae-01", "KITTI-0001"])(
    "the true boxes of %s get their identities back",
    async (name) => {
      expect((await scoreFile(testData("data/mot", name), "gt.txt")).IDF1).toBeGreaterThan(0.9);
    },
  );
});
