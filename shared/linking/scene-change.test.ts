import { expect, test } from "vitest";
import { contains, type Box } from "../box.ts";
import { pyramidOf, sceneChange } from "./scene-change.ts";
import { paint, seededNoise } from "./testing/scenes.ts";

type Scene = (x: number, y: number) => number;

const SIZE = { width: 320, height: 180 };
const hills: Scene = (x, y) =>
  128 +
  50 * Math.sin(x / 37 + Math.sin(y / 23)) +
  30 * Math.sin(y / 13 + (x * x) / 9000) +
  20 * Math.sin(x / 4.3) * Math.sin(y / 3.7);
/** The video is twice the size of the pictures. */
const change = (before: Scene, after: Scene, objectsBefore: Box[] = [], objectsAfter: Box[] = []) =>
  sceneChange(
    { pyramid: pyramidOf(paint(SIZE, before)), objects: objectsBefore },
    { pyramid: pyramidOf(paint(SIZE, after)), objects: objectsAfter },
    { width: 640, height: 360 },
  );

test.each([
  [3, 0],
  [-41, 7],
  [12.5, -20],
])("a shift of %d, %d is found within a pixel", (x, y) => {
  const shift = change(hills, (u, v) => hills(u - x, v - y));
  if (shift === "cut") throw new Error("A pan was taken for a cut.");
  expect(Math.hypot(shift.x - 2 * x, shift.y - 2 * y)).toBeLessThan(1);
});

test("noise and a change of light are no shift and no cut", () => {
  const noise = seededNoise();
  expect(change(hills, (x, y) => 1.05 * hills(x, y) + 5 * noise())).toEqual({ x: 0, y: 0 });
  expect(
    change(
      () => 100 + 5 * noise(),
      () => 100 + 5 * noise(),
    ),
  ).toEqual({ x: 0, y: 0 });
});

test("an animal on a blank floor is not the camera moving", () => {
  const animal =
    (left: number): Scene =>
    (x, y) =>
      contains({ x: left, y: 60, width: 60, height: 40 }, { x, y }) ? 20 : 200;
  const box = (left: number) => [{ x: 2 * left, y: 120, width: 122, height: 82 }];
  expect(change(animal(100), animal(110), box(100), box(110))).toEqual({
    x: 0,
    y: 0,
  });
});

test("another scene is a cut", () => {
  expect(change(hills, (x, y) => 128 + 90 * Math.sin(x / 9) * Math.cos(y / 31))).toBe("cut");
});

test("a picture of a few pixels is still", () => {
  const tiny = { pyramid: pyramidOf(paint({ width: 3, height: 1 }, hills)), objects: [] };
  expect(sceneChange(tiny, tiny, { width: 3, height: 1 })).toEqual({ x: 0, y: 0 });
});
