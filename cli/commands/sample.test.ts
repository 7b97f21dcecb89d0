import { expect, test } from "vitest";
import { sandbox } from "../testing/sandbox.ts";

test("the sample's ground truth fits its clip", async () => {
  const { ok, list } = sandbox();
  await ok("sample", "--out", "pond");
  expect(list("pond")).toEqual(["gt.txt", "sample.mp4", "seqinfo.ini"]);
  await ok("import", "pond/gt.txt", "--video", "pond/sample.mp4", "--project", "p.trackbench");
  const [video] = JSON.parse((await ok("info", "p.trackbench", "--json")).stdout).videos;
  expect(video.tracks).toBeGreaterThan(1);
  expect(video.boxes).toBeGreaterThan(video.frames);
});
