import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { canMount, expectFailure, sandbox } from "../testing/sandbox.ts";
import { DETECTIONS, GROUND_TRUTH, SEQINFO } from "../testing/walkers.ts";

const LINK = ["track", "--detections", "det.txt", "--seqinfo", "seqinfo.ini"];

function withDetections() {
  const box = sandbox();
  box.write("seqinfo.ini", SEQINFO);
  box.write("det.txt", DETECTIONS);
  box.write("gt.txt", GROUND_TRUTH);
  return box;
}

const framesOf = (rows: string) =>
  rows
    .trim()
    .split("\n")
    .map((row) => parseInt(row));

test("detections are linked into a file that eval scores, and nothing else is left", async () => {
  const { ok, list, read, home } = withDetections();
  expect((await ok(...LINK, "--out", "rows.csv", "--linker", "offline")).stdout).toBe("");
  expect(list()).toEqual(["det.txt", "gt.txt", "rows.csv", "seqinfo.ini"]);
  expect(readdirSync(home)).toEqual(["models"]);
  const score = ["eval", "--gt", "gt.txt", "--tracks", "rows.csv"];
  expect(JSON.parse((await ok(...score, "--json")).stdout)).toMatchObject({
    IDF1: 1,
    MOTA: 1,
    IDSW: 0,
    FN: 0,
  });
  expect((await ok(...score)).stdout).toMatch(/^HOTA .*IDF1.*\n.* 100\.0% /);
  expect((await ok(...LINK)).stdout).toBe(read("rows.csv"));
});

test("the online linker refuses detections without embeddings", async () => {
  expectFailure(await withDetections().run(...LINK, "--linker", "online"), /needs embeddings.*FairMOT/);
});

test("--frames limits the run, and --project keeps it", async () => {
  const { ok, read } = withDetections();
  await ok(...LINK, "--frames", "11-30", "--project", "p.trackbench");
  await ok("export", "p.trackbench", "--format", "mot-results", "--out", "rows.txt");
  const frames = framesOf(read("rows.txt"));
  expect([frames[0], frames.at(-1), frames.length]).toEqual([11, 30, 40]);
});

test("an output that cannot be written is refused before any input is read", async () => {
  const { run, write, read } = withDetections();
  write("rows.txt", "mine");
  expectFailure(await run("track", "absent.mp4", "--out", "rows.txt"), /rows\.txt already exists.*--force/);
  expectFailure(await run("track", "absent.mp4", "--out", "rows.txt/rows.txt"), /is a file/);
  expectFailure(await run(...LINK, "--out", "det.txt", "--force"), "is an input");
  expect([read("rows.txt"), read("det.txt")]).toEqual(["mine", DETECTIONS]);
});

test("a reader that leaves early is no failure", async () => {
  const { child, ended } = withDetections().start(...LINK);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining("EPIPE") });
});

test.runIf(canMount)("a full disk leaves no rows", async () => {
  const { runWithDisk, write } = withDetections();
  write("det.txt", DETECTIONS + DETECTIONS.replaceAll(",40,100,", ",300,30,"));
  const { status, stdout, stderr } = await runWithDisk(4, ...LINK, "--out", "disk/rows.txt");
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain("The disk is full");
});

testWithData("several videos get a file each, from a network", async () => {
  const { ok, list, read } = sandbox();
  const videos = [testData("data/mot/TUD-Stadtmitte/video.mp4"), testData("data/mot/PETS09-S2L1/vtest.avi")];
  const model = testData("models/yolox_nano.onnx");
  await ok("track", ...videos, "--model", model, "--classes", "all", "--frames", "1-20", "--out", "out");
  expect(list("out")).toHaveLength(2);
  for (const name of list("out")) expect(Math.max(...framesOf(read(`out/${name}`)))).toBe(20);
});

testWithData(
  "Ctrl+C keeps what is done in the project, and writes no rows",
  { timeout: 600_000 },
  async () => {
    const { start, ok, list } = sandbox();
    const video = testData("data/mot/MOT17-13/video.mp4");
    const slowly = ["--model", "detr", "--device", "cpu", "--preset", "best"];
    const { child, ended, pressCtrlC } = start(
      "track",
      video,
      ...slowly,
      "--out",
      "rows.txt",
      "--project",
      "p.trackbench",
    );
    const underWay = new Promise((resolve) =>
      child.stderr.on("data", (text) => /^Tracking: \d\d+ of/m.test(text) && resolve(null)),
    );
    expect(await Promise.race([underWay, ended])).toBeNull();
    pressCtrlC();
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Cancelled") });
    expect(list()).toEqual(["p.trackbench"]);
    expect(JSON.parse((await ok("info", "p.trackbench", "--json")).stdout).videos[0].tracks).toBeGreaterThan(
      0,
    );
  },
);
