import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trackEval, trackEvalAll } from "../../bench/peers/trackeval.ts";
import { python } from "../../build/python.js";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { formatMotRow } from "../../shared/formats/mot/mot-writer.ts";
import { formatSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { crampedScene, SCENE_FRAMES } from "../../shared/metrics/testing/cramped-scene.ts";
import { expectMetrics } from "../../shared/metrics/testing/expect-metrics.ts";
import { evaluateFiles } from "./evaluate-files.ts";

const VIDEO = { name: "clip", fps: 25, frames: SCENE_FRAMES, width: 640, height: 480 };

function save(folder: string, name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("equals TrackEval on 600 scenes full of ties", async () => {
  const folder = scratchFolder();
  const seqinfo = save(folder, "seqinfo.ini", formatSeqinfo(VIDEO));
  const cases = Array.from({ length: 600 }, (_, index) => {
    const { truth, tracks } = crampedScene(index + 1);
    // An empty file is no ground truth, so one whose only box is ignored stands for it.
    const gt = truth.map((row) => formatMotRow(row, "mot")).join("") || "1,1,1,1,5,5,0,1,1\n";
    return {
      gt: save(folder, `${index}-gt.txt`, gt),
      seqinfo,
      tracks: save(folder, `${index}.txt`, tracks.map((row) => formatMotRow(row, "mot-results")).join("")),
      benchmark: (["MOT15", "MOT17", "MOT20"] as const)[index % 3]!,
    };
  });
  const expected = trackEvalAll(cases);
  for (const [index, { gt, tracks, benchmark }] of cases.entries()) {
    const { metrics } = await evaluateFiles(gt, tracks, benchmark);
    expect(Object.keys(metrics).sort()).toEqual(Object.keys(expected[index]!).sort());
    expectMetrics(metrics, expected[index]!, `seed ${index + 1}`);
  }
});

test("TrackEval's refusal is thrown", () => {
  const folder = scratchFolder();
  const seqinfo = save(folder, "seqinfo.ini", formatSeqinfo(VIDEO));
  const gt = save(folder, "gt.txt", "0,1,1,1,5,5,1,1,1\n");
  expect(() => trackEval(gt, seqinfo, gt, "MOT17")).toThrow(/invalid timesteps/);
});

test("Python's configparser reads a name back as it was", () => {
  const name = "[50%] a=b; #c %(imDir)s";
  const seqinfo = save(scratchFolder(), "seqinfo.ini", formatSeqinfo({ ...VIDEO, name }));
  const script =
    "import configparser,sys; c=configparser.ConfigParser(); c.read(sys.argv[1]); print(c['Sequence']['name'])";
  expect(execFileSync(python(), ["-c", script, seqinfo], { encoding: "utf8" }).trim()).toBe(name);
});
