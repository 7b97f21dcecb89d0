import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { expectFailure, sandbox } from "../testing/sandbox.ts";

const ball = (file: string) => testData("data/sot/ball1", file);
const follow = (...options: string[]) => [
  ...["follow", ball("video.mp4"), "--out", "boxes.txt", ...options],
  ...["--model", testData("models/object_tracking_vittrack_2023sep.onnx")],
];
const truthAt = (frame: number) =>
  readFileSync(ball("groundtruth.txt"), "utf8").split("\n")[frame - 1]!.trim();

testWithData("follows both ways from a middle frame, and eval scores it", async () => {
  const { ok } = sandbox();
  await ok(...follow("--box", truthAt(50), "--frame", "50", "--direction", "both"));
  const { stdout } = await ok(
    "eval",
    "--single",
    "--gt",
    ball("groundtruth.txt"),
    "--tracks",
    "boxes.txt",
    "--json",
  );
  const metrics = JSON.parse(stdout) as Record<string, number>;
  expect(Object.keys(metrics)).toEqual(["AUC", "P", "Pnorm", "AO", "SR50", "SR75"]);
  expect(metrics.AUC).toBeGreaterThan(0.65);
});

testWithData("writes a line for every frame, with nan where it did not go", async () => {
  const { ok, read } = sandbox();
  await ok(...follow("--box", truthAt(3), "--frame", "3", "--direction", "backward"));
  const lines = read("boxes.txt").trimEnd().split("\n");
  expect(lines.slice(0, 2).join()).not.toContain("nan");
  expect(lines.slice(2)).toEqual([truthAt(3), ...Array<string>(102).fill("nan,nan,nan,nan")]);
});

testWithData("refuses a box that shows nothing, and writes no file", async () => {
  const { run, list } = sandbox();
  expectFailure(await run(...follow("--box", "1280,10,40,40")), "outside the picture, which is 1280 × 720");
  expectFailure(await run(...follow("--box", "10,10,0,40")), "has no size");
  expectFailure(await run(...follow("--box", "10,10,40,40", "--frame", "106")), "past the end");
  expect((await run(...follow("--box", "10,10,40"))).status).toBe(2);
  expect(list()).toEqual([]);
});
