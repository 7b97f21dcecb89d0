import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { permuted } from "../graph/filters.ts";
import { floats, transposed } from "../graph/tensor.ts";
import { seededTensor, type Seed } from "../testing/seeded-weights.ts";
import { toArray } from "./differentiable.ts";
import { FIRST_UNCERTAINTY, losses } from "./losses.ts";

interface Reference {
  tolerance: number;
  identityCount: number;
  objects: { identity: number; index: number; ltrb: number[]; offset: number[] }[];
  heatmap: number[][];
  generated: Record<string, Seed>;
  sDet: number;
  sId: number;
  losses: Record<string, number>;
}

const array = (values: number[], ...shape: number[]) => toArray(floats(values, shape));

testWithData("every loss is that of FairMOT's authors", () => {
  const reference = JSON.parse(
    readFileSync(testData("reference/fairmot-dla34/losses.json"), "utf8"),
  ) as Reference;
  const { objects, generated, identityCount } = reference;
  const heat = reference.heatmap.flat();
  const map = (name: string) => {
    const { shape, data } = permuted(seededTensor(generated[name]!), [0, 2, 3, 1]);
    return toArray({ shape: [heat.length, shape[3]!], data });
  };
  const atCentres = (channels: number, valuesOf: (object: Reference["objects"][number]) => number[]) => {
    const values = new Float32Array(heat.length * channels);
    for (const object of objects) values.set(valuesOf(object), object.index * channels);
    return toArray({ shape: [heat.length, channels], data: values });
  };

  expect(FIRST_UNCERTAINTY).toEqual({ detection: reference.sDet, identity: reference.sId });
  const found = losses(
    { heat: map("hm"), edges: map("wh"), offset: map("reg"), embedding: map("id") },
    {
      heat: array(heat, heat.length, 1),
      known: array([1], 1, 1),
      edges: atCentres(4, ({ ltrb }) => ltrb),
      offset: atCentres(2, ({ offset }) => offset),
      boxWeight: atCentres(1, () => [1]),
      identity: atCentres(identityCount, ({ identity }) =>
        Array.from({ length: identityCount }, (_, track) => +(track === identity)),
      ),
    },
    {
      classifierWeight: toArray(transposed(seededTensor(generated.classifierWeight!))),
      classifierBias: toArray(seededTensor(generated.classifierBias!)),
      detectionUncertainty: array([reference.sDet], 1),
      identityUncertainty: array([reference.sId], 1),
    },
  );
  const { heat: heatmap, ...others } = found;
  const named = Object.entries({ heatmap, ...others });
  expect(named.map(([name]) => name).sort()).toEqual(Object.keys(reference.losses).sort());
  for (const [name, loss] of named)
    expect(Math.abs(loss.item() / reference.losses[name]! - 1), name).toBeLessThan(reference.tolerance);
});

test("heat costs nothing where it is not known what a cell shows", () => {
  const heatLoss = (known: number) =>
    losses(
      {
        heat: array([3], 1, 1),
        edges: array([0], 1, 1),
        offset: array([0], 1, 1),
        embedding: array([1], 1, 1),
      },
      {
        heat: array([0], 1, 1),
        known: array([known], 1, 1),
        edges: array([0], 1, 1),
        offset: array([0], 1, 1),
        boxWeight: array([0], 1, 1),
        identity: array([0, 0, 0], 1, 3),
      },
      {
        classifierWeight: array([1, 1, 1], 1, 3),
        classifierBias: array([0, 0, 0], 3),
        detectionUncertainty: array([0], 1),
        identityUncertainty: array([0], 1),
      },
    ).heat.item();
  expect(heatLoss(1)).toBeCloseTo(2.766, 2);
  expect(Math.abs(heatLoss(0))).toBe(0);
});
