import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { canMount, expectFailure, sandbox } from "../testing/sandbox.ts";
import { GROUND_TRUTH, SEQINFO } from "../testing/walkers.ts";

async function imported() {
  const box = sandbox();
  box.write("hall/seqinfo.ini", SEQINFO);
  box.write("hall/gt/gt.txt", GROUND_TRUTH);
  await box.ok("import", "hall/gt/gt.txt", "--project", "p.trackbench");
  const summary = async () => JSON.parse((await box.ok("info", "p.trackbench", "--json")).stdout).videos;
  return { ...box, summary };
}

test("import and export keep every row", async () => {
  const { ok, run, read, list, summary } = await imported();
  expect(await summary()).toEqual([
    { name: "hall", width: 640, height: 480, frames: 50, fps: 25, tracks: 2, boxes: 100 },
  ]);
  const args = ["export", "p.trackbench", "--format", "mot", "--out", "out"];
  await ok(...args);
  expect(list("out/hall")).toEqual(["gt", "seqinfo.ini"]);
  expect(read("out/hall/gt/gt.txt")).toBe(GROUND_TRUTH);
  expectFailure(await run(...args), "--force");
  await ok(...args, "--force");
  expectFailure(
    await run("export", "p.trackbench", "--format", "mot", "--out", "p.trackbench", "--force"),
    "is an input",
  );
});

test.runIf(process.platform !== "win32")("an export never takes the place of a pipe", async () => {
  const { run, folder } = await imported();
  execFileSync("mkfifo", [join(folder, "pipe.txt")]);
  expectFailure(
    await run("export", "p.trackbench", "--format", "mot", "--out", "pipe.txt"),
    "device or pipe",
  );
});

test("IDs that are taken need a choice", async () => {
  const { ok, run, summary } = await imported();
  const args = ["import", "hall/gt/gt.txt", "--project", "p.trackbench"];
  expectFailure(await run(...args), "--existing");
  await ok(...args, "--existing", "renumber");
  expect(await summary()).toMatchObject([{ tracks: 4 }]);
  await ok(...args, "--existing", "replace");
  expect(await summary()).toMatchObject([{ tracks: 2 }]);
});

test("options reach the import and the export", async () => {
  const { ok, run, read, write, list } = await imported();
  write("yard, east.txt", "3,7,10,10,20,20,0.5,-1,-1,-1\n9,7,10,10,20,20,0.5,-1,-1,-1\n");
  write("gate.txt", "3,7,10,10,20,20,0.5,-1,-1,-1\n");
  const adjusted = ["--origin", "0", "--frame-offset", "-2", "--scale", "2", "--tracked"];
  await ok("import", "yard, east.txt", "gate.txt", "--project", "p.trackbench", ...adjusted);
  const args = ["export", "p.trackbench", "--format", "mot-results", "--out", "out"];
  expectFailure(await run(...args, "--require-checked"), "Not checked: 4 of 4 tracks");
  expectFailure(await run(...args, "--videos", "hal"), 'no video "hal"');
  await ok(...args, "--train", "yard, east,hall", "--labels", "person", "--every", "3", "--frames", "1-30");
  expect(list("out/train")).toEqual(["hall.txt", "yard, east.txt"]);
  expect(read("out/train/yard, east.txt")).toBe(
    "1,7,21,21,40,40,0.5,-1,-1,-1\n3,7,21,21,40,40,0.5,-1,-1,-1\n",
  );
});

test("a failed import leaves a project as it was", async () => {
  const { run, write, summary } = await imported();
  const before = await summary();
  write("yard/seqinfo.ini", SEQINFO.replace("hall", "yard"));
  write("late.txt", `${GROUND_TRUTH}51,7,1,1,40,100,1,1,1\n`);
  const ending = await run("import", "late.txt", "--video", "yard/seqinfo.ini", "--project", "p.trackbench");
  expectFailure(ending, /late\.txt, line 101/);
  expect(await summary()).toEqual(before);
});

test.runIf(canMount)("a full disk leaves no project and no export", async () => {
  const { runWithDisk } = await imported();
  expectFailure(
    await runWithDisk(4, "import", "hall/gt/gt.txt", "--project", "disk/p.trackbench"),
    "The disk is full",
  );
  expectFailure(
    await runWithDisk(4, "export", "p.trackbench", "--format", "mot", "--out", "disk/out"),
    "The disk is full",
  );
});

testWithData("an export with images is a sequence folder that opens again", async () => {
  const { ok, write, list, folder } = sandbox();
  write("clip.mp4", readFileSync(testData("video-traps/rotated-90.mp4")));
  write("gt.txt", "3,7,10,20,30,40,1,1,1\n");
  await ok("import", "gt.txt", "--video", "clip.mp4", "--project", "p.trackbench");
  await ok("export", "p.trackbench", "--format", "mot", "--out", "out", "--images");
  const [clip, sequence] = await Promise.all(
    ["clip.mp4", join(folder, "out/clip")].map(
      async (path) => JSON.parse((await ok("info", path, "--json")).stdout).videos[0],
    ),
  );
  expect(list("out/clip/img1")).toHaveLength(clip.frames);
  expect(sequence).toMatchObject({ width: clip.width, height: clip.height, frames: clip.frames });
});

test("a project that was given another extension is still known for one", async () => {
  const { ok, write } = sandbox();
  write("hall/seqinfo.ini", SEQINFO);
  write("hall/gt/gt.txt", GROUND_TRUTH);
  await ok("import", "hall/gt/gt.txt", "--project", "p.db");
  expect(JSON.parse((await ok("info", "p.db", "--json")).stdout).videos).toMatchObject([{ tracks: 2 }]);
});
