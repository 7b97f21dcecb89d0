import { expect, test } from "vitest";
import { CPU, openSession } from "../runtime/session.ts";
import { noise } from "../testing/model-files.ts";
import { toEightBit } from "./eight-bit.ts";
import { encodeOnnx } from "./encode-onnx.ts";
import { Graph, type Value } from "./graph.ts";
import { add, apply, maxPool, relu, slidingWindow, toTokens } from "./operators.ts";
import { countOf, type Tensor } from "./tensor.ts";

const filled = (shape: number[], value: number): Tensor => ({
  shape,
  data: new Float32Array(countOf(shape)).fill(value),
});

const conv = (x: Value, filters: Tensor) =>
  apply("Conv", [x, filters, noise([filters.shape[0]!], 0.001)], slidingWindow(filters.shape[2]!, 1));

/** The error of the 8-bit network as a share of the result, and the operators that it uses. */
async function compare(x: Tensor, network: (x: Value) => Value) {
  async function run(graph: Graph) {
    const session = await openSession(encodeOnnx(graph), CPU);
    return session.run({ x }).finally(() => session.close());
  }
  const graph = new Graph();
  graph.outputs.set("y", network(graph.input({ name: "x", type: "float32", shape: x.shape }, 16)).name);
  const small = await toEightBit(graph, async (probe) => [await run(probe)]);
  const [exact, rough] = [(await run(graph)).y!.data, (await run(small)).y!.data];
  const error = Math.hypot(...exact.map((value, i) => value - rough[i]!)) / Math.hypot(...exact);
  return { error, operators: small.operations.map(({ type }) => type).join(" ") };
}

test("a residual block stays on bytes from end to end, and close to floats", async () => {
  const { error, operators } = await compare(noise([1, 16, 8, 8]), (x) => {
    const stem = maxPool(relu(conv(x, noise([16, 16, 3, 3], 0.1))), { kernel: 3, stride: 2 });
    return conv(relu(add(conv(stem, noise([16, 16, 1, 1], 0.3)), stem)), noise([8, 16, 1, 1]));
  });
  expect(operators).toBe(
    "QuantizeLinear QLinearConv MaxPool QLinearConv com.microsoft.QLinearAdd QLinearConv DequantizeLinear",
  );
  expect(error).toBeLessThan(0.03);
});

test.each([1, 3])("the largest bytes and weights do not saturate a %i-wide kernel", async (kernel) => {
  const { error } = await compare(filled([1, 16, 4, 4], 1), (x) =>
    conv(x, filled([16, 16, kernel, kernel], 1)),
  );
  expect(error).toBeLessThan(0.01);
});

test("nor a large matrix", async () => {
  const { error, operators } = await compare(filled([1, 16, 1, 1], 1), (x) =>
    apply("MatMul", [toTokens(x), filled([16, 2 ** 14], 1)]),
  );
  expect(operators).toContain("DynamicQuantizeMatMul");
  expect(error).toBeLessThan(0.01);
});
