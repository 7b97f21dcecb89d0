import { expect, test } from "vitest";
import { recogniseText } from "./recognise.ts";

test("MOT rows with boxes under a pixel are not taken for YOLO's shares", () => {
  expect(recogniseText("20,0,0.9,1.1,0.22,0.22,0.86,-1,-1,-1\n", "run-12.txt")).toBe("mot");
  expect(recogniseText("0 0.9 0.5 0.22 0.22 0.86 3\n", "run-12.txt")).toBe("yolo");
});
