import { testWithData } from "../../build/testing/test-data.ts";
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
import type { Tensor } from "../graph/tensor.ts";
import { decodeFairmot } from "./decode-fairmot.ts";

type Head = "wh" | "reg" | "id";

interface Cases {
  fromCase: DecodeCase;
  synthetic: DecodeCase & {
    hmBackgroundLogit: number;
    hmCells: { cell: Pair; logit: number }[];
    generated: Record<Head, Seed>;
  };
}

const cases = () => readReference("fairmot-dla34", "decode.json") as Cases;

async function check(expected: DecodeCase, heat: Tensor, mapOf: (head: Head) => Tensor) {
  const headsAt = headsFromMaps({ edges: mapOf("wh"), offset: mapOf("reg"), embedding: mapOf("id") });
  const response = { input: sizeOf(expected.input), maps: { heat }, headsAt };
  expectDetections(await decodeFairmot(response, expected.threshold), expected);
}

testWithData("decodes the authors' outputs as they do", async () => {
  const output = (name: string) => authorsTensor("fairmot-dla34", `out.${name}`);
  await check(cases().fromCase, output("hm"), output);
});

testWithData("treats corners, ties and the threshold as the authors do", async () => {
  const { synthetic } = cases();
  const [columns, rows] = [synthetic.input[0] / 4, synthetic.input[1] / 4];
  const data = new Float32Array(rows * columns).fill(synthetic.hmBackgroundLogit);
  for (const { cell, logit } of synthetic.hmCells) data[cell[1] * columns + cell[0]] = logit;
  await check(synthetic, { shape: [1, 1, rows, columns], data }, (head) =>
    seededTensor(synthetic.generated[head]),
  );
});
