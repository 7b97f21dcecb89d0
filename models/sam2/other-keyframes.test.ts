import { expect, test } from "vitest";
import { anchorAt } from "../../shared/following/testing/scripted.ts";
import { oneHot } from "./memory-attention.ts";
import { recallFrom } from "./other-keyframes.ts";

test("consults the nearest keyframe and the most like one, and every one while the object is missed", async () => {
  const memorised: number[] = [];
  const keyframes = Array.from({ length: 9 }, (_, index) => anchorAt(100 * (index + 1), index + 1));
  const recall = recallFrom(keyframes, ({ frame, ...box }) => {
    memorised.push(frame);
    return Promise.resolve({ map: new Float32Array(), pointer: oneHot([box.x], 10), box, fill: [0, 0, 0] });
  });
  const consulted = async (steps: number, missed = 0) =>
    (await recall({ frame: 290, steps, missed, pointer: oneHot([8], 10) })).map(({ box }) => box.x);

  expect([await consulted(0), memorised]).toEqual([[], []]);
  expect(await consulted(9)).toEqual([3, 8]);
  const whileMissed = [];
  for (let missed = 1; missed < 9; missed++) whileMissed.push(...(await consulted(9 + missed, missed)));
  expect(new Set(whileMissed).size).toBe(9);
  expect(memorised).toHaveLength(9);
});
