import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { rowOf } from "../graph/tensor.ts";
import { errorAgainst } from "../joint/testing/reference.ts";
import { runEverywhere } from "../joint/testing/run-network.ts";
import { seededTensor, seededWeights } from "../testing/seeded-weights.ts";
import { CSTRACK, STRIDES } from "./cstrack-network.ts";

testWithData.for([
  { prefix: "out", width: 352, height: 224 },
  { prefix: "full", width: 1088, height: 608 },
])("gives the authors' outputs at $width × $height", async ({ prefix, width, height }) => {
  const image = seededTensor({ k: -2, shape: [1, 3, height, width], lo: 0, hi: 1 });
  const { logits, embedding } = await runEverywhere(CSTRACK, seededWeights("cstrack"), image);
  const errorOf = (ours: Float32Array, name: string) => errorAgainst("cstrack", `${prefix}.${name}`, ours);
  expect(errorOf(embedding!.data, "embedding")).toBeLessThan(1e-4);
  let first = 0;
  for (const stride of STRIDES) {
    const last = first + (width * height) / stride ** 2;
    const rows = Array.from({ length: logits!.shape[0]! }, (_, row) => [
      ...rowOf(logits!, row).subarray(first, last),
    ]);
    expect(errorOf(Float32Array.from(rows.flat()), `det${stride}`)).toBeLessThan(1e-4);
    first = last;
  }
});
