import { expect, test } from "vitest";
import { scoreDetections } from "./score-detections.ts";

const box = (x: number, score = 1, label = "fish") => ({ x, y: 0, width: 10, height: 10, score, label });

test("a duplicate, a wrong label and a loose box are false, and precision is interpolated", () => {
  const truth = [0, 20, 40, 60].map((x) => box(x));
  const detections = [
    box(0, 0.9),
    box(1, 0.8),
    box(20, 0.7, "snail"),
    box(44, 0.6),
    box(21, 0.55),
    box(60, 0.2),
  ];
  // Right at ranks 1, 5 and 6, with precisions 1, 2/5 (raised to 1/2) and 1/2.
  expect(scoreDetections([{ truth, detections }])).toEqual({ ap50: 0.5, objects: 4, found: 2, false: 3 });
  expect(scoreDetections([{ truth: [], detections: [] }]).ap50).toBe(0);
});
