import { expect, test } from "vitest";
import type { Row } from "../formats/row.ts";
import { framesFromRows } from "./detections-file.ts";
import { logit } from "./statistics.ts";

const row = (frame: number, score: number | null, x = 0): Row => ({
  frame,
  x,
  y: 0,
  width: 40,
  height: 80,
  score,
  id: null,
  label: null,
  motClass: null,
  visibility: null,
  ignore: false,
});
const calibrated = (scores: (number | null)[]) =>
  framesFromRows(
    scores.map((score, index) => row(index + 1, score)),
    "person",
  ).map(({ detections }) => detections[0]!.score);

const SCORES = [0.1, 0.3, 0.6, 0.8, 0.93];

test.each([
  ["probabilities", SCORES],
  ["percentages", SCORES.map((score) => 100 * score)],
  ["log odds", SCORES.map(logit)],
  ["margins", SCORES.map((score) => 40 * logit(score) + 300)],
])("%s give the same scores", (_, scores) => {
  expect(calibrated(scores)).toEqual(SCORES.map((score) => expect.closeTo(score, 6) as number));
});

test("inflated scores are brought down", () => {
  const [, weak, strong] = calibrated([0.3, 0.85, 0.999]);
  expect(weak).toBeLessThan(0.4);
  expect(strong).toBeGreaterThan(0.9);
});

test.each([[[0.6, 0.7, 0.9]], [[-1, -1]], [[0, 0]], [[1, 1]], [[null, null]]])(
  "%j are all confident",
  (scores) => {
    expect(Math.min(...calibrated(scores))).toBeGreaterThan(0.6);
  },
);

test("of two boxes on one object, the better stays, whatever the order", () => {
  const rows = [row(1, 0.5, 2), row(1, 0.9, 0), row(1, 0.8, 30)];
  expect(framesFromRows(rows, "person")[0]!.detections.map(({ x }) => x)).toEqual([0, 30]);
  expect(framesFromRows(rows.toReversed(), "person")).toEqual(framesFromRows(rows, "person"));
});

test("frames without rows count as empty only at the file's own step", () => {
  const looked = (frames: number[]) =>
    framesFromRows(
      frames.map((frame) => row(frame, 1)),
      "person",
    ).map(({ frame }) => frame);
  expect(looked([1, 6, 11, 26, 31])).toEqual([1, 6, 11, 16, 21, 26, 31]);
  expect(looked([1, 2, 3, 6])).toEqual([1, 2, 3, 4, 5, 6]);
  expect(looked([7])).toEqual([7]);
  expect(looked([])).toEqual([]);
});
