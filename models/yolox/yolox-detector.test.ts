import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { iou } from "../../shared/box.ts";
import type { FrameSource } from "../../shared/video.ts";
import { createModelStore } from "../model-store.ts";
import { openDetector } from "../open-detector.ts";
import { constantModel } from "../testing/model-files.ts";
import { openTestVideo } from "../testing/test-video.ts";
import { trimYolox } from "./trim-yolox.ts";
import { readYolox } from "./yolox-file.ts";

const NANO = testData("models/yolox_nano.onnx");

const blankVideo: FrameSource = {
  info: { width: 640, height: 320, frames: 1, fps: 25, pixelAspect: 1 },
  read: (_, size) => Promise.resolve({ ...size!, data: new Uint8Array(64 * 32 * 4) }),
};

async function detectFirstFrame(path: string, video: FrameSource) {
  const cacheFolder = scratchFolder();
  const { model } = await createModelStore(cacheFolder).resolve(path);
  const detector = await openDetector({
    model,
    video,
    device: "cpu",
    preset: "balanced",
    cacheFolder,
    onNote() {},
  });
  onTestFinished(() => detector.close());
  return detector.detect(1);
}

test("decodes cells into the video's pixels, and drops doubles and weak boxes", async () => {
  const cells = [
    [1, 1, Math.log(2), 0, 0.5, 0, 1],
    [0, 1, Math.log(2), 0, 0.4, 0, 1],
    [-1, 1, Math.log(2), 0, 0.4, 1, 0],
    [0, 3, 0, 0, 0.2, 0.2, 0],
  ];
  const path = join(scratchFolder(), "two-classes.onnx");
  writeFileSync(path, constantModel([1, 3, 64, 64], [1, 84, 7], cells.flat()));
  const found = await detectFirstFrame(path, blankVideo);
  expect(found).toEqual([
    { x: expect.closeTo(0), y: 40, width: expect.closeTo(160), height: 80, score: 0.5, label: "class 1" },
  ]);
});

test("names a file that the runtime cannot load", async () => {
  const path = join(scratchFolder(), "plugin.onnx");
  writeFileSync(path, constantModel([1, 3, 64, 64], [1, 84, 7], [], "VendorPlugin"));
  await expect(detectFirstFrame(path, blankVideo)).rejects.toThrow(
    /plugin.onnx cannot be run: .*VendorPlugin/,
  );
});

testWithData("YOLOX-Nano finds the people that it finds in Python", async () => {
  const people = (await detectFirstFrame(NANO, await openTestVideo())).filter(
    ({ label }) => label === "person",
  );
  const expected = readFileSync(testData("data/mot/TUD-Stadtmitte/det-yolox-nano.txt"), "utf8")
    .split("\n")
    .map((line) => line.split(",").map(Number))
    .filter((row) => row[0] === 1 && row[6]! > 0.5)
    .map(([, , x, y, width, height]) => ({ x: x! - 1, y: y! - 1, width: width!, height: height! }));
  expect(people.filter(({ score }) => score > 0.5)).toHaveLength(6);
  expect(expected.map((box) => people.some((person) => iou(person, box) > 0.85))).toEqual(
    Array(6).fill(true),
  );
});

testWithData("the input is trimmed to the picture", () => {
  const { size } = trimYolox(readYolox(readFileSync(NANO), NANO), { width: 416, height: 234 });
  expect(size).toEqual({ width: 416, height: 256 });
});

test.each([
  [
    "takes images float [1, 3, 640, 640] and gives output float [1, 84, 8400]",
    constantModel([1, 3, 640, 640], [1, 84, 8400]),
  ],
  ["takes images float [1, 3, ?, ?]", constantModel([1, 3, 0, 0], [1, 84, 85])],
  ["decodes its own boxes", constantModel([1, 3, 64, 64], [1, 84, 85], [], "Exp")],
  ["is not a whole ONNX", constantModel([1, 3, 64, 64], [1, 84, 85]).subarray(0, 500)],
])("refuses a file that %s", (message, file) => {
  expect(() => readYolox(file, "a.onnx")).toThrow(message);
});
