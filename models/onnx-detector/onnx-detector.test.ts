import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { iou } from "../../shared/box.ts";
import { openTestVideo } from "../testing/test-video.ts";
import { findLayout } from "./find-layout.ts";
import { chooseInput } from "./input-size.ts";
import { readOnnx } from "./onnx-file.ts";
import { constantDetector, constantModel, type ConstantDetector } from "./testing/constant-detector.ts";
import { detectFirstFrame, stillVideo } from "./testing/detect-once.ts";

const NANO = testData("models/yolox_nano.onnx");
const [FIXED, FREE] = [{ images: { shape: [1, 3, 64, 64] } }, { images: { shape: [0, 3, 0, 0] } }];
const TWO_NAMES = { names: "{0: 'class 0', 1: 'class 1'}" };

function detect(file: Uint8Array) {
  const path = join(scratchFolder(), "own.onnx");
  writeFileSync(path, file);
  return detectFirstFrame(path, stillVideo({ width: 640, height: 320 }));
}

const columns = (values: number[], cells: number) =>
  values.flatMap((value) => [value, ...Array(cells - 1).fill(0)]);
const yoloxCells = [
  [1, 1, Math.log(2), 0, 0.5, 0, 1],
  [0, 1, Math.log(2), 0, 0.4, 0, 1],
  [-1, 1, Math.log(2), 0, 0.4, 1, 0],
  [0, 3, 0, 0, 0.2, 0.2, 0],
].flat();
const centreAsShare = [0.125, 0.25, 0.25, 0.25];

test.each<[string, ConstantDetector]>([
  [
    "YOLOX, less doubles and weak boxes",
    { inputs: FIXED, outputs: { output: { shape: [1, 84, 7], values: yoloxCells } } },
  ],
  [
    "YOLOX that decodes its own boxes",
    {
      inputs: FIXED,
      outputs: { output: { shape: [1, 84, 7], values: [8, 8, 16, 8, 1, 0, 0.5] } },
      operators: ["Exp"],
    },
  ],
  [
    "YOLOX of a free size",
    {
      inputs: FREE,
      outputs: {
        output: {
          shape: [0, 0, 7],
          actual: [1, 4200, 7],
          values: [10, 10, Math.log(20), Math.log(10), 1, 0, 0.5],
        },
      },
    },
  ],
  [
    "YOLOv5",
    { inputs: FIXED, outputs: { output0: { shape: [1, 252, 7], values: [8, 24, 16, 8, 0.8, 0.1, 0.625] } } },
  ],
  [
    "YOLOv5 of a free size",
    {
      inputs: FREE,
      outputs: { output0: { shape: [0, 0, 7], actual: [1, 12600, 7], values: [80, 80, 160, 80, 1, 0, 0.5] } },
    },
  ],
  [
    "YOLOv5 that states no side of its output",
    {
      inputs: FREE,
      outputs: { output0: { shape: [0, 0, 0], actual: [1, 12600, 7], values: [80, 80, 160, 80, 1, 0, 0.5] } },
      metadata: { ...TWO_NAMES, stride: "32" },
    },
  ],
  [
    "YOLOv8",
    {
      inputs: FIXED,
      outputs: { output0: { shape: [1, 6, 84], values: columns([8, 24, 16, 8, 0.1, 0.5], 84) } },
    },
  ],
  [
    "YOLOv8 in half precision",
    {
      inputs: { images: { ...FIXED.images, type: "FLOAT16" } },
      outputs: {
        output0: { shape: [1, 6, 84], type: "FLOAT16", values: columns([8, 24, 16, 8, 0.1, 0.5], 84) },
      },
    },
  ],
  [
    "YOLOv8 of a free size, at the size it was trained on",
    {
      inputs: FREE,
      outputs: {
        output0: { shape: [0, 6, 0], actual: [1, 6, 168], values: columns([16, 16, 32, 16, 0, 0.5], 168) },
      },
      metadata: { imgsz: "[128, 128]" },
    },
  ],
  [
    "RT-DETR's logits and boxes",
    {
      inputs: FREE,
      outputs: {
        logits: { shape: [1, 2, 2], values: [-1, 0, -9, -9] },
        pred_boxes: { shape: [1, 2, 4], values: [...centreAsShare, 0.5, 0.5, 0.1, 0.1] },
      },
    },
  ],
  [
    "RT-DETR's labels, boxes and scores",
    {
      inputs: { ...FIXED, orig_target_sizes: { shape: [0, 2], type: "INT64" } },
      outputs: {
        labels: { shape: [1, 2], type: "INT64", values: [1] },
        boxes: { shape: [1, 2, 4], values: [0, 40, 160, 120] },
        scores: { shape: [1, 2], values: [0.5] },
      },
      metadata: TWO_NAMES,
    },
  ],
])("decodes %s into the video's pixels", async (_, model) => {
  const near = (value: number) => expect.closeTo(value, 3);
  expect(await detect(constantDetector(model))).toEqual([
    { x: near(0), y: near(40), width: near(160), height: near(80), score: near(0.5), label: "class 1" },
  ]);
});

test("COCO's 91 IDs get their names", async () => {
  const values = Array.from({ length: 91 }, (_, id) => (id === 18 ? 2 : -9));
  const outputs = {
    logits: { shape: [1, 1, 91], values },
    boxes: { shape: [1, 1, 4], values: centreAsShare },
  };
  expect(await detect(constantDetector({ inputs: FIXED, outputs }))).toMatchObject([{ label: "dog" }]);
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
  const { input } = chooseInput(findLayout(readOnnx(readFileSync(NANO), NANO)), {
    width: 1920,
    height: 1080,
  });
  expect(input).toEqual({ width: 416, height: 256 });
});

const PICTURE = FIXED.images.shape;

test.each([
  ["takes images float [1, 3, 64, 64] and gives output float [1, 1000]", constantModel(PICTURE, [1, 1000])],
  ["gives output float [1, 85, 85]", constantModel(PICTURE, [1, 85, 85])],
  ["takes images float [4, 3, 64, 64]", constantModel([4, 3, 64, 64], [4, 84, 85])],
  ["takes images float [1, ?, ?, 3]", constantModel([1, 0, 0, 3], [1, 84, 85])],
  ["takes images float [1, 3, 64000, 64000]", constantModel([1, 3, 64000, 64000], [1, 84, 85])],
  ["gives output float [1, 56, 84]", constantModel(PICTURE, [1, 56, 84], { metadata: { task: "pose" } })],
  ["gives output float [1, 84, 85]", constantModel(PICTURE, [1, 84, 85], { operators: ["Sub"] })],
  [
    "gives output float [1, ?, 7]",
    constantDetector({ inputs: FREE, outputs: { output: { shape: [1, 0, 7], actual: [1, 5, 7] } } }),
  ],
  [
    /own.onnx cannot be run: .*VendorPlugin/,
    constantModel(PICTURE, [1, 84, 7], { operators: ["VendorPlugin"] }),
  ],
  ["own.onnx is not a whole ONNX", constantModel(PICTURE, [1, 84, 85]).subarray(0, 500)],
])("refuses a file with: %s", async (message, file) => {
  await expect(detect(file)).rejects.toThrow(message);
});
