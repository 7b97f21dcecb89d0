import { expect, test } from "vitest";
import { isDistractor, motClassFor, motClassName } from "./mot-classes.ts";

const CLASSES = Array.from({ length: 13 }, (_, index) => index + 1);

test("each class is found again by its name, and by other tools' names", () => {
  expect(CLASSES.map(motClassName).map(motClassFor)).toEqual(CLASSES);
  expect(["Pedestrian", "motorcycle", "static_person", "zebrafish"].map(motClassFor)).toEqual([
    1,
    5,
    7,
    null,
  ]);
  expect([1, 3, 14].map(motClassName)).toEqual(["person", "car", "class 14"]);
});

test("the distractors are MOT17's", () => expect(CLASSES.filter(isDistractor)).toEqual([2, 7, 8, 12]));
