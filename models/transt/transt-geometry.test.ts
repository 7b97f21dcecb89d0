import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import type { Size } from "../../shared/box.ts";
import { meanColour, type Colour } from "../crop.ts";
import {
  boxOf,
  expectBox,
  expectCrop,
  noiseFrame,
  referenceJson,
  type RecordedCrop,
  type Row,
  type SeededFrame,
} from "../siamese/testing/reference.ts";
import { seededTensor, type Seed } from "../testing/seeded-weights.ts";
import { bestCell, boxInFrame, cropAround, windowAround } from "./transt-geometry.ts";

interface Decoding {
  frame: Size;
  previousBox: Row;
  logits: Omit<Seed, "shape"> & { override?: { cell: number; values: number[] } };
  boxes: Omit<Seed, "shape">;
  bestCell: number;
  score: number;
  box: Row;
}

interface Tracking {
  crops: { frame: SeededFrame; box: Row; padColour: Colour; template: RecordedCrop; search: RecordedCrop }[];
  decode: { cases: Decoding[] };
}

const tracking = () => referenceJson("transt", "tracking") as Tracking;

testWithData("crops are the authors', to the byte", () => {
  for (const { frame, box: row, padColour, template, search } of tracking().crops) {
    const [picture, box] = [noiseFrame(frame), boxOf(row)];
    expect(meanColour(picture)).toEqual(padColour);
    expectCrop(cropAround(picture, box, 2, 128, padColour), windowAround(box, 2), template);
    expectCrop(cropAround(picture, box, 4, 256, padColour), windowAround(box, 4), search);
  }
});

testWithData("the window penalty picks the authors' cell, and it maps back to their box", () => {
  for (const recorded of tracking().decode.cases) {
    const logits = seededTensor({ ...recorded.logits, shape: [1024, 2] }).data;
    const { override } = recorded.logits;
    if (override) logits.set(override.values, 2 * override.cell);
    const { cell, score } = bestCell(logits);
    expect(cell).toBe(recorded.bestCell);
    expect(score).toBeCloseTo(recorded.score, 6);
    const shares = seededTensor({ ...recorded.boxes, shape: [1024, 4] }).data.subarray(4 * cell);
    expectBox(boxInFrame(shares, boxOf(recorded.previousBox), 4, recorded.frame), recorded.box, 1e-3);
  }
});
