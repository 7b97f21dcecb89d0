import { expect } from "vitest";
import { describeWithData } from "../../build/testing/test-data.ts";
import { recogniseCstrack } from "../cstrack/cstrack-file.ts";
import { recogniseFairmot } from "../fairmot/fairmot-file.ts";
import type { Weights } from "../graph/tensor.ts";
import { seededWeights, type Reference } from "../testing/seeded-weights.ts";

function shapesOf(reference: Reference, changes: Record<string, number[] | undefined> = {}): Weights {
  const weights = seededWeights(reference);
  const shapeOf = (name: string) => (name in changes ? changes[name] : weights.shapeOf(name));
  return { source: "mine.pth", shapeOf, read: () => new Float32Array() };
}

describeWithData("recognising a checkpoint", (test) => {
  test("each network knows its own tensors and not the other's", () => {
    const [fairmot, cstrack] = [shapesOf("fairmot-dla34"), shapesOf("cstrack")];
    expect([fairmot, cstrack].map(recogniseFairmot)).toEqual([true, false]);
    expect([fairmot, cstrack].map(recogniseCstrack)).toEqual([false, true]);
  });

  test("names a missing or misshapen tensor, in the trunk or in a head", () => {
    expect(() => recogniseFairmot(shapesOf("fairmot-dla34", { "wh.2.weight": [2, 256, 1, 1] }))).toThrow(
      "mine.pth: the tensor wh.2.weight is [2, 256, 1, 1], not [4, 256, 1, 1].",
    );
    expect(() => recogniseCstrack(shapesOf("cstrack", { "model.25.w2": undefined }))).toThrow(
      "mine.pth: the tensor model.25.w2 is missing.",
    );
  });

  test("does not ask for tensors that have no effect", () => {
    const unused = { "base.fc.weight": undefined, "base.level3.project.0.weight": undefined };
    expect(recogniseFairmot(shapesOf("fairmot-dla34", unused))).toBe(true);
    expect(recogniseCstrack(shapesOf("cstrack", { "model.28.anchors": undefined }))).toBe(true);
  });
});
