import { expect, test } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { centre } from "../../shared/box.ts";
import { floats, rowOf, type Tensor } from "../graph/tensor.ts";
import {
  authorsTensor,
  expectDetections,
  headsFromMaps,
  readReference,
  sizeOf,
  type DecodeCase,
  type Pair,
} from "../joint/testing/reference.ts";
import { seededTensor, type Seed } from "../testing/seeded-weights.ts";
import { FIELDS, STRIDES, USUAL_REACH } from "./cstrack-network.ts";
import { decodeCstrack } from "./decode-cstrack.ts";

const ROWS = 3 * FIELDS;

interface Cell {
  stride: number;
  anchor: number;
  cell: Pair;
  logits: number[];
}

interface Cases {
  fromCase: DecodeCase;
  synthetic: DecodeCase & { backgroundLogit: number; cells: Cell[]; generated: { embedding: Seed } };
}

const cases = () => readReference("cstrack", "decode.json") as Cases;

function mapsWith(cells: Cell[], [width, height]: Pair, background: number): Float32Array[] {
  return STRIDES.map((stride) => {
    const count = (width * height) / stride ** 2;
    const map = new Float32Array(ROWS * count).fill(background);
    for (const { anchor, cell, logits } of cells.filter((cell) => cell.stride === stride))
      for (const [field, logit] of logits.entries())
        map[(anchor * FIELDS + field) * count + (cell[1] * width) / stride + cell[0]] = logit;
    return map;
  });
}

function decode(
  levels: Float32Array[],
  embedding: Tensor,
  input: Pair,
  threshold: number,
  reach = USUAL_REACH,
) {
  const values = Array.from({ length: ROWS }, (_, row) =>
    levels.map((data) => [...rowOf({ shape: [ROWS, data.length / ROWS], data }, row)]),
  ).flat(2);
  const maps = { logits: floats(values, [ROWS, values.length / ROWS]), reach: floats([reach]) };
  return decodeCstrack({ input: sizeOf(input), maps, headsAt: headsFromMaps({ embedding }) }, threshold);
}

testWithData("decodes the authors' outputs as they do, up to their limit of boxes", async () => {
  const { fromCase } = cases();
  const levels = STRIDES.map((stride) => authorsTensor("cstrack", `out.det${stride}`).data);
  const embedding = authorsTensor("cstrack", "out.embedding");
  expectDetections(await decode(levels, embedding, fromCase.input, fromCase.threshold), fromCase);
});

testWithData("suppresses boxes and clamps cells as the authors do", async () => {
  const { synthetic } = cases();
  const { cells, input, backgroundLogit, generated, threshold } = synthetic;
  const levels = mapsWith(cells, input, backgroundLogit);
  expectDetections(await decode(levels, seededTensor(generated.embedding), input, threshold), synthetic);
});

test("takes the reach of centres from a later checkpoint", async () => {
  const levels = mapsWith(
    [{ stride: 8, anchor: 0, cell: [1, 2], logits: [Math.log(3), 0, 0, 0, 9, 9] }],
    [32, 32],
    -9,
  );
  const [box] = await decode(levels, floats(Array<number>(16).fill(1), [1, 1, 4, 4]), [32, 32], 0.5, 4);
  expect(centre(box!).x).toBeCloseTo(8 * (1 + 0.25 * 4));
  expect(centre(box!).y).toBeCloseTo(8 * 2);
});
