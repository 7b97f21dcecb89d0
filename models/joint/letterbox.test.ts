import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { letterbox } from "./letterbox.ts";
import { readReference, sizeOf, type Pair } from "./testing/reference.ts";

interface Letterbox {
  geometry: { source: Pair; input: Pair; resized: Pair; left: number; top: number }[];
  pixels: { source: Pair; input: Pair; sourceRgbInterleaved: number[]; tensorTimes255Planar: number[] }[];
}

const cases = () => (readReference("fairmot-dla34", "decode.json") as { letterbox: Letterbox }).letterbox;

testWithData("places the picture where the authors do", () => {
  for (const { source, input, resized, left, top } of cases().geometry) {
    const black = { ...sizeOf(source), data: new Uint8Array(4 * source[0] * source[1]) };
    const { data } = letterbox(black, sizeOf(input));
    const placeOf = (byte: number) => [(byte >> 2) % input[0], Math.floor((byte >> 2) / input[0])];
    expect(placeOf(data.indexOf(0))).toEqual([left, top]);
    expect(placeOf(data.lastIndexOf(0))).toEqual([left + resized[0] - 1, top + resized[1] - 1]);
  }
});

testWithData("shrinks and enlarges to within a level of the authors' pixels", () => {
  for (const { source, input, sourceRgbInterleaved: rgb, tensorTimes255Planar: planes } of cases().pixels) {
    const rgba = Uint8Array.from(rgb.flatMap((level, i) => (i % 3 === 2 ? [level, 255] : [level])));
    const { data } = letterbox({ ...sizeOf(source), data: rgba }, sizeOf(input));
    const pixels = planes.length / 3;
    const errors = planes.map((level, i) =>
      Math.abs(level - data[4 * (i % pixels) + Math.floor(i / pixels)]!),
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  }
});
