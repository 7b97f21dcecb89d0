import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { openDetectionCache } from "./detection-cache.ts";

const look = (frame: number, label = "person") => ({
  frame,
  detections: [
    { x: 0.1, y: 1 / 3, width: 4, height: 5, score: 0.9, label, embedding: Float32Array.of(0.6, -0.8) },
  ],
});

test("a look comes back exactly, under its own key and predecessor only", () => {
  const path = join(scratchFolder(), "new/cache.db");
  const first = openDetectionCache(path, () => "a");
  first.put(look(6), 1);
  first.close();
  let key = "a";
  const second = openDetectionCache(path, () => key);
  expect(second.get(6, 1)).toEqual(look(6));
  expect(second.get(6, 5)).toBeUndefined();
  key = "b";
  expect(second.get(6, 1)).toBeUndefined();
  second.close();
});

test("a damaged file is replaced", () => {
  const path = join(scratchFolder(), "cache.db");
  writeFileSync(path, "not a database".repeat(500));
  const cache = openDetectionCache(path, () => "a");
  cache.put(look(1), 0);
  expect(cache.get(1, 0)).toEqual(look(1));
  cache.close();
});

test("a place that cannot be written keeps nothing, and does not fail", () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  const cache = openDetectionCache(join(file, "cache.db"), () => "a");
  cache.put(look(1), 0);
  expect(cache.get(1, 0)).toBeUndefined();
  cache.close();
});

test("a run that another process dropped meanwhile can still be dropped later", () => {
  const path = join(scratchFolder(), "cache.db");
  const [slow, busy, later] = ["slow", "busy", "later"].map((key) =>
    openDetectionCache(path, () => key, 200_000),
  );
  for (const cache of [slow!, busy!, slow!, later!])
    for (let frame = 1; frame <= 30; frame++) cache.put(look(frame, "x".repeat(10_000)), 0);
  expect(later!.get(10, 0)?.frame).toBe(10);
  for (const cache of [slow!, busy!, later!]) cache.close();
});

test("a full cache drops the oldest run, and then stops growing", () => {
  let key = "old";
  const cache = openDetectionCache(join(scratchFolder(), "cache.db"), () => key, 200_000);
  const large = "x".repeat(10_000);
  cache.put(look(1, large), 0);
  key = "new";
  for (let frame = 1; frame <= 40; frame++) cache.put(look(frame, large), 0);
  expect([1, 40].map((frame) => cache.get(frame, 0)?.frame)).toEqual([1, undefined]);
  key = "old";
  expect(cache.get(1, 0)).toBeUndefined();
  cache.close();
});
