import { expect, test } from "vitest";
import { inputSize } from "./layout.ts";
import { workingPixels } from "./working-pixels.ts";

test.each([
  ["large objects are shrunk", 1920, 1080, 150, 640],
  ["not past a picture's worth", 1920, 1080, 900, 288],
  ["small ones are enlarged", 320, 240, 25, 640],
  ["a large video is held to a speed", 1920, 1080, 40, 1280],
  ["unless its objects would vanish", 3840, 2160, 36, 1920],
  ["and then to what fits in memory", 7680, 4320, 10, 2560],
])("%s", (_, width, height, side, expected) => {
  const video = { width, height };
  const pixels = workingPixels([{ video, objects: [{ x: 0, y: 0, width: side, height: side }] }]);
  expect(inputSize(video, pixels).width).toBe(expected);
});
