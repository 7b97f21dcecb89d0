import { expect, test } from "vitest";
import type { DetectedFrame } from "../detection.ts";
import { detect, VIDEO, type Path } from "./testing/scenes.ts";
import { withoutSpareLooks } from "./thin-looks.ts";

const thinned = (frames: DetectedFrame[]) => withoutSpareLooks(frames, VIDEO, 6);
const walker: Path = (frame) => ({ x: 100 + frame, y: 200 });

test("slow objects keep a few looks a second, with the camera's whole shift and both sides of a cut", () => {
  const frames = detect([walker], 33).map((look) =>
    look.frame === 19 ? { ...look, cut: true } : { ...look, shift: { x: 1, y: 0 } },
  );
  const kept = thinned(frames);
  expect(kept.map(({ frame }) => frame)).toEqual([1, 6, 11, 16, 18, 19, 21, 26, 31, 33]);
  expect(kept.map(({ shift, cut }) => cut ?? shift!.x)).toEqual([1, 5, 5, 5, 2, true, 2, 5, 5, 2]);
});

test.each<[string, Path]>([
  ["is fast", (frame) => ({ x: 7 * frame, y: 400 })],
  ["darts", (frame) => ({ x: 100 + 110 * Math.floor(frame / 23), y: 400 })],
  ["is never in one place twice", (frame) => ({ x: (frame * 370) % 900, y: 400 })],
])("every look is kept where an object %s", (_, path) => {
  expect(thinned(detect([walker, path], 120))).toHaveLength(120);
});
