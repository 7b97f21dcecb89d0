import { expect, test } from "vitest";
import { contains, iou, type Box } from "../../shared/box.ts";
import { paint, seededNoise } from "../../shared/linking/testing/scenes.ts";
import { openMotionDetector } from "./motion-detector.ts";

type Scene = (frame: number, x: number, y: number) => number | number[];

const SIZE = { width: 160, height: 120 };
const floor = (x: number, y: number) => 150 + 12 * Math.sin(x / 9) * Math.sin(y / 7);
const covers = (box: Box, x: number, y: number) => contains(box, { x: x + 0.5, y: y + 0.5 });
const walker = (frame: number, y = 20): Box => ({ x: 10 + (frame % 120), y, width: 12, height: 24 });
const showing =
  (boxes: (frame: number) => Box[]): Scene =>
  (frame, x, y) =>
    boxes(frame).some((box) => covers(box, x, y)) ? 30 : floor(x, y);

async function expectFound(scene: Scene, frame: number, expected: Box[], { frames = 100, fps = 25 } = {}) {
  const read = (at: number) => Promise.resolve().then(() => paint(SIZE, (x, y) => scene(at, x, y)));
  const detector = await openMotionDetector(
    { info: { ...SIZE, frames, fps, pixelAspect: 1 }, read },
    "balanced",
  );
  const found = (await detector.detect(frame))
    .filter(({ score }) => score > 0.3)
    .sort((a, b) => a.y - b.y || a.x - b.x);
  expect(found).toHaveLength(expected.length);
  found.forEach((box, index) => expect(iou(box, expected[index]!)).toBeGreaterThan(0.75));
}

const oneWalker = showing((frame) => [walker(frame)]);

test("a moving object is boxed", () => expectFound(oneWalker, 40, [walker(40)]));

test.each([2, 12])("noise of %d levels hides no object and makes none", async (level) => {
  const noise = seededNoise();
  await expectFound((...at) => Number(oneWalker(...at)) + level * noise(), 40, [walker(40)]);
  await expectFound((_, x, y) => floor(x, y) + level * noise(), 40, []);
});

test("flicker is no object", () =>
  expectFound((frame, x, y) => Number(oneWalker(frame, x, y)) * (1 + 0.25 * Math.sin(frame)), 33, [
    walker(33),
  ]));

test("a shadow is left out of the box", () => {
  const shadow = (frame: number) => ({ x: walker(frame).x, y: 44, width: 30, height: 14 });
  return expectFound(
    (frame, x, y) => Number(oneWalker(frame, x, y)) * (covers(shadow(frame), x, y) ? 0.72 : 1),
    40,
    [walker(40)],
  );
});

test("an animal that rests for most of the video is found, and leaves no ghost", async () => {
  const rester = (frame: number) => walker(Math.max(frame - 70, 0) * 3);
  const scene = showing((frame) => [rester(frame)]);
  await expectFound(scene, 10, [rester(10)]);
  await expectFound(scene, 95, [rester(95)]);
});

test("an object that a thin bar divides is one", () =>
  expectFound(
    (frame, x, y) => ((y === 28 || y === 29) && x > 45 && x < 70 ? 220 : oneWalker(frame, x, y)),
    40,
    [walker(40)],
  ));

test("two that touch are split", () => {
  const pair = (frame: number) => [
    walker(frame),
    { ...walker(frame, frame === 40 ? 36 : 80), x: walker(frame).x + 11 },
  ];
  return expectFound(showing(pair), 40, pair(40));
});

test("a patch of sun that creeps in over an hour is no object", () =>
  expectFound(
    (frame, x, y) => Number(oneWalker(frame, x, y)) + (x > 100 && y > 70 ? frame / 1000 : 0),
    85_000,
    [walker(85_000)],
    { frames: 90_007 },
  ));

test("a video of one frame has nothing moving", () => expectFound(oneWalker, 1, [], { frames: 1 }));

test("frames that cannot be read fail only when they are reached", async () => {
  const damaged: Scene = (frame, x, y) => {
    if (frame > 80) throw new Error("Unreadable.");
    return oneWalker(frame, x, y);
  };
  await expectFound(damaged, 40, [walker(40)]);
  await expect(expectFound(damaged, 90, [])).rejects.toThrow("Unreadable.");
});
