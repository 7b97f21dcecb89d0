import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import type { Tensor } from "../graph/tensor.ts";
import { CPU, openSession, type Inputs } from "./session.ts";

/** For a graph that is needed only once, such as one that measures ranges. */
export async function runOnEach(
  graph: Graph,
  inputs: Inputs[],
  backend = CPU,
): Promise<Record<string, Tensor>[]> {
  const session = await openSession(encodeOnnx(graph), backend);
  return Promise.all(inputs.map((each) => session.run(each))).finally(() => session.close());
}
