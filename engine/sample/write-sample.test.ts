import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { openIndexed } from "../video/testing/expect-frames.ts";
import { colourAt } from "../video/testing/frame-code.ts";
import { writeSample } from "./write-sample.ts";

test("the sample is the same each time, and its ground truth boxes the fish in its pictures", async () => {
  const [sample, again] = [await writeSample(scratchFolder()), await writeSample(scratchFolder())];
  expect(readFileSync(again.video).equals(readFileSync(sample.video))).toBe(true);
  const video = await openIndexed(sample.video);
  expect(video).toMatchObject({ warning: null, info: { width: 960, height: 540, frames: 300, fps: 30 } });

  const rows = readFileSync(sample.groundTruth, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const [frame = 0, id, left = 0, top = 0, width = 0, height = 0, , , visibility = 0] = line
        .split(",")
        .map(Number);
      return { frame, id, x: left - 1, y: top - 1, width, height, visibility };
    });
  expect(rows).toHaveLength(6 * 300);
  expect(
    rows.every(({ x, y, width, height }) => x > 20 && y > 20 && x + width < 940 && y + height < 520),
  ).toBe(true);
  expect(rows.some(({ visibility }) => visibility < 0.2)).toBe(true);

  // The third fish is red from nose to tail, and the water is not.
  const clear = rows.filter(({ id, frame, visibility }) => id === 3 && frame % 20 === 0 && visibility === 1);
  expect(clear.length).toBeGreaterThan(3);
  for (const { frame, x, y, width, height } of clear) {
    const picture = await video.read(frame);
    const isRed = (column: number, row: number) => colourAt(picture, column, row)[0]! > 95;
    const strip = (length: number, at: (along: number) => boolean) =>
      Array.from({ length }, (_, n) => at(n)).includes(true);
    for (const column of [x + 2, x + width - 3])
      expect(strip(height, (n) => isRed(column, y + n))).toBe(true);
    for (const row of [y + 2, y + height - 3]) expect(strip(width, (n) => isRed(x + n, row))).toBe(true);
  }
});
