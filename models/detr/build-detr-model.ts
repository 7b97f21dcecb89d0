import type { ModelFile } from "../catalogue.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { buildDetr, detrInputs } from "./detr-network.ts";

export type Precision = "float32" | "int8";

async function runOnDeadLeaves(graph: Graph) {
  const session = await openSession(encodeOnnx(graph), CPU);
  const pictures = [1, 2].map((seed) => deadLeaves({ width: 640, height: 480 }, seed));
  return Promise.all(pictures.map((picture) => session.run(detrInputs(picture)))).finally(() =>
    session.close(),
  );
}

/** DETR as an ONNX file. It depends on the weights alone, so one file serves every video. */
export async function buildDetrModel(model: ModelFile, precision: Precision): Promise<Uint8Array> {
  const graph = buildDetr(await readModelWeights(model));
  return encodeOnnx(precision === "int8" ? await toEightBit(graph, runOnDeadLeaves) : graph);
}
