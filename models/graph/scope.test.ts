import { expect, test } from "vitest";
import { CPU, openSession } from "../runtime/session.ts";
import { weightsOf } from "../testing/model-files.ts";
import { encodeOnnx } from "./encode-onnx.ts";
import { Graph, type Value } from "./graph.ts";
import { Scope } from "./scope.ts";
import { floats, type Tensor } from "./tensor.ts";

const net = new Scope(
  weightsOf({
    "conv.weight": floats([1, 2, 3, 4], [2, 2, 1, 1]),
    "bn.weight": floats([2, 3]),
    "bn.bias": floats([10, 20]),
    "bn.running_mean": floats([1, 5]),
    "bn.running_var": floats([4, 9]),
    "head.fc.weight": floats([1, 2, 3, 4, 5, 6], [3, 2]),
    "head.fc.bias": floats([0.5, 0, -1]),
  }),
);

async function run(x: Tensor, layer: (x: Value) => Value): Promise<number[]> {
  const graph = new Graph();
  graph.outputs.set("y", layer(graph.input({ name: "x", type: "float32", shape: x.shape }, 2)).name);
  const session = await openSession<"y">(encodeOnnx(graph), CPU);
  const { y } = await session.run({ x });
  await session.close();
  return [...y.data].map((value) => Number(value.toFixed(3)));
}

const token = floats([1, 10], [1, 1, 2]);

test("a convolution includes its batch normalisation", async () => {
  const layer = (x: Value) => net.at("conv").conv(x, { channels: 2, norm: net.at("bn") });
  expect(await run(floats([1, 10], [1, 2, 1, 1]), layer)).toEqual([30, 58]);
});

test("a linear layer takes PyTorch's layout", async () => {
  expect(await run(token, (x) => net.at("head").at("fc").linear(x, 3))).toEqual([21.5, 43, 64]);
});

test("layer normalisation acts on the last axis", async () => {
  expect(await run(token, (x) => net.at("bn").layerNorm(x))).toEqual([8, 23]);
});

test("a missing or misshapen tensor is named", async () => {
  await expect(run(token, (x) => net.at("head.out").linear(x))).rejects.toThrow(
    "test.safetensors: the tensor head.out.weight is missing",
  );
  await expect(run(token, (x) => net.at("head.fc").linear(x, 4))).rejects.toThrow(
    "head.fc.weight is [3, 2], not [4, 2]",
  );
});
