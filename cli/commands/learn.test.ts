import { expect, test } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { expectFailure, sandbox } from "../testing/sandbox.ts";
import { GROUND_TRUTH, SEQINFO } from "../testing/walkers.ts";

testWithData("says what is missing before it downloads anything, and suggests frames", async () => {
  const { ok, run, write } = sandbox({ TRACKBENCH_HOME: scratchFolder() });
  write("gt.txt", GROUND_TRUTH);
  await ok("import", "gt.txt", "--project", "p.trackbench", "--video", testData("video-traps/b-frames.mp4"));
  const learn = (...words: string[]) => run("learn", "p.trackbench", ...words);
  expectFailure(await learn("--name", "walkers"), "No frame is marked complete");
  expectFailure(await learn("--name", "walkers", "--frames", "7"), "2 boxes to learn from");
  expectFailure(await learn("--name", "detr", "--frames", "1,7"), "belongs to the model DETR");
  expect((await learn("--suggest", "--frames", "1,90")).stdout).toBe("23,46,68\n");
});

test("a missing or unusable name is wrong usage, and a sequence without pictures cannot teach", async () => {
  const { ok, run, write } = sandbox();
  for (const words of [[], ["--name", "../up"], ["--name", "a", "--arch", "yolo"]])
    expect((await run("learn", "p.trackbench", ...words)).status).toBe(2);
  write("gt.txt", GROUND_TRUTH);
  write("seqinfo.ini", SEQINFO);
  await ok("import", "gt.txt", "--project", "p.trackbench");
  expectFailure(
    await run("learn", "p.trackbench", "--name", "a", "--frames", "1,9"),
    "no video to learn from",
  );
});
