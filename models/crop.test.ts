import { expect, test } from "vitest";
import type { Box } from "../shared/box.ts";
import { crop, meanColour, type Cropping } from "./crop.ts";

const greys = (...rows: number[][]) => ({
  width: rows[0]!.length,
  height: rows.length,
  data: Uint8Array.from(rows.flat().flatMap((level) => [level, level, level, 255])),
});

const picture = greys([0, 40, 80, 240], [20, 60, 100, 220]);
const fill = [200, 200, 200] as const;
const cut = (window: Box, width: number, sampling: Cropping["sampling"]) =>
  crop(picture, window, { width, height: 1 }, { fill, sampling });

test.each(["bilinear", "area", "coverage"] as const)(
  "%s sampling copies pixels and fills around them",
  (sampling) => {
    expect(cut({ x: -1, y: 1, width: 6, height: 1 }, 6, sampling)).toEqual(
      greys([200, 20, 60, 100, 220, 200]),
    );
    for (const x of [-1e6, 1e6])
      expect(cut({ x, y: 0, width: 8, height: 2 }, 2, sampling)).toEqual(greys([200, 200]));
  },
);

test("only averaging sees every pixel when it shrinks", () => {
  const all = { x: 0, y: 0, width: 4, height: 2 };
  expect(cut(all, 1, "area")).toEqual(greys([95]));
  expect(cut(all, 1, "bilinear")).toEqual(greys([70]));
});

test("averaging weighs parts of pixels, and of the fill", () => {
  expect(cut({ x: 0.5, y: 0, width: 4, height: 1 }, 2, "area")).toEqual(greys([40, 190]));
  expect(cut({ x: 0, y: -0.5, width: 2, height: 1 }, 1, "area")).toEqual(greys([110]));
});

test("enlarging interpolates, unless coverage is asked for", () => {
  const window = { x: 0, y: 0, width: 2, height: 1 };
  expect(cut(window, 4, "area")).toEqual(greys([0, 10, 30, 40]));
  expect(cut(window, 4, "coverage")).toEqual(greys([0, 0, 40, 40]));
  expect(cut({ ...window, x: 0.25, width: 1 }, 1, "area")).toEqual(greys([10]));
});

test("the mean colour is rounded down", () => {
  const data = Uint8Array.of(1, 10, 255, 255, 2, 30, 0, 255);
  expect(meanColour({ width: 2, height: 1, data })).toEqual([1, 20, 127]);
});
