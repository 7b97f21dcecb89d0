import { expect, onTestFinished, test } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { iou } from "../../shared/box.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { floats } from "../graph/tensor.ts";
import { openDetector } from "../open-detector.ts";
import { publishedDetr, testHome } from "../testing/model-files.ts";
import { openTestVideo } from "../testing/test-video.ts";
import { detrDetections } from "./detr-detections.ts";
import { detrInputSize } from "./detr-input-size.ts";
import { detrInputs } from "./detr-network.ts";
import { openFloatDetr } from "./testing/float-detr.ts";

test("gives the values that PyPI's transformers gave for its first and last outputs", async () => {
  const picture = deadLeaves({ width: 150, height: 100 }, 3);
  const { boxes, logits } = await (await openFloatDetr()).run(detrInputs(picture));
  const ends = (data: Float32Array) => [...data.subarray(0, 4), ...data.subarray(-4)];
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3.7));
  expect(ends(boxes.data)).toEqual(
    near(0.10001, 0.57642, 0.12311, 0.2967, 0.48965, 0.20932, 0.67511, 0.25746),
  );
  expect(ends(logits.data)).toEqual(
    near(-14.88554, 0.03529, -6.15055, -5.38139, -2.53919, -10.01004, -6.95925, 6.49231),
  );
});

testWithData("in 8 bits, finds the confident objects that it finds in floats", async () => {
  const video = await openTestVideo();
  const detector = await openDetector({
    model: await publishedDetr(),
    video,
    device: "cpu",
    preset: "balanced",
    cacheFolder: testHome("cache"),
    onNote: expect.unreachable,
  });
  onTestFinished(() => detector.close());
  const found = await detector.detect(1);
  const exact = detrDetections(
    await (await openFloatDetr()).run(detrInputs(await video.read(1))),
    video.info,
  );
  const confident = exact.filter(({ score }) => score > 0.9);
  expect(confident.map(({ label }) => label)).toEqual(Array(6).fill("person"));
  for (const box of confident)
    expect(found.find((other) => iou(other, box) > 0.9)).toMatchObject({
      score: expect.closeTo(box.score, 1),
    });
});

test("names COCO's IDs, and drops weak boxes and copies, but not a rider's bicycle", () => {
  const query = (id: number, logit: number) => Array(92).fill(-20).with(91, 0).with(id, logit);
  const logits = floats(
    [query(3, 8), query(8, 7), query(1, 6), query(2, 5), query(90, 1)].flat(),
    [1, 5, 92],
  );
  const boxes = floats(
    [0.25, 0.5, 0.5, 0.5, 0.25, 0.5, 0.5, 0.48, 0.8, 0.5, 0.1, 0.4, 0.8, 0.5, 0.1, 0.3, 0, 0, 1, 1],
    [1, 5, 4],
  );
  const found = detrDetections({ logits, boxes }, { width: 200, height: 100 });
  expect(found.map(({ label }) => label)).toEqual(["car", "person", "bicycle"]);
  expect(found[0]).toMatchObject({ x: 0, y: 25, width: 100, height: 50 });
});

test.each([
  [768, 576, 25, "balanced", 768, 576],
  [768, 576, 10, "balanced", 643, 482],
  [768, 576, 10, "best", 768, 576],
  [3840, 2160, 25, "balanced", 960, 540],
  [1080, 1920, 25, "best", 774, 1377],
  [160, 90, 25, "fast", 640, 360],
] as const)(
  "sees %i × %i at %i frames a second, when %s, at %i × %i",
  (width, height, fps, preset, ...seen) => {
    expect(Object.values(detrInputSize({ width, height, fps }, preset))).toEqual(seen);
  },
);
