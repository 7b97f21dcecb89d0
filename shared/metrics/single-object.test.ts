import { expect, test } from "vitest";
import { otbLine, otbReader } from "../formats/otb/otb-lines.ts";
import { scoreSingleObject } from "./single-object.ts";

const box = (x: number) => ({ x, y: 0, width: 100, height: 50 });

function read(text: string) {
  const reader = otbReader("boxes.txt");
  reader.write(text);
  return reader.end().boxes;
}

test("counts a missing box as a miss, and leaves out frames with no truth", () => {
  const metrics = scoreSingleObject(
    [box(0), box(0), null, box(0), box(0)],
    [box(0), box(20), box(0), box(50), null],
  );
  // IoUs of 1, 2/3, 1/3 and 0 pass 20, 14, 7 and 0 of the 21 thresholds.
  expect(metrics.AUC).toBeCloseTo(41 / 84, 12);
  expect(metrics).toMatchObject({ P: 0.5, Pnorm: 0.5, SR50: 1 / 3, SR75: 0 });
  expect(metrics.AO).toBeCloseTo(1 / 3, 12);
});

test("reads boxes however they are separated, and what it wrote", () => {
  expect(
    read("\uFEFF1,0,100,50\r\n2\t0\t100\t50\n3 0 1e2 50\n4,5;0;100;50\nNaN,NaN,NaN,NaN\n0,0,0,0\n\n"),
  ).toEqual([box(1), box(2), box(3), box(4.5), null, null]);
  expect(read([box(1.25), null].map(otbLine).join(""))).toEqual([box(1.25), null]);
});

test("refuses an empty line among the boxes, and another format", () => {
  expect(() => read("1,0,100,50\n\n1,0,100,50")).toThrow("boxes.txt, line 2");
  expect(() => read("1,1,5,5,10,10")).toThrow("not a row of x,y,w,h");
});
