import type { ModelFile } from "../catalogue.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit, type Calibrate } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { runOnEach } from "../runtime/run-on-each.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { buildDetr, detrInputs } from "./detr-network.ts";

export type Precision = "float32" | "int8";

const runOnDeadLeaves: Calibrate = (graph) =>
  runOnEach(
    graph,
    [1, 2].map((seed) => detrInputs(deadLeaves({ width: 640, height: 480 }, seed))),
  );

/** DETR as an ONNX file. It depends on the weights alone, so one file serves every video. */
export async function buildDetrModel(model: ModelFile, precision: Precision): Promise<Uint8Array> {
  const graph = buildDetr(await readModelWeights(model));
  return encodeOnnx(precision === "int8" ? await toEightBit(graph, runOnDeadLeaves) : graph);
}
