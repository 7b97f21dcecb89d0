import type { Picture } from "../../shared/video.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import type { Weights } from "../graph/tensor.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { INPUT_SIZE, pixelsOf, type JointNetwork } from "./joint-network.ts";

/** Calibration holds gigabytes of maps. Pooled, they would be one allocation, larger than Electron allows. */
const PIECEMEAL_CPU = {
  ...CPU,
  options: { ...CPU.options, enableCpuMemArena: false, enableMemPattern: false },
};

/**
 * The trunk with 8-bit weights. Layers that answer to people stay quiet on generated pictures and would be
 * clipped, so the ranges also come from letterboxed frames of the video.
 */
export function buildEightBitTrunk(
  network: JointNetwork,
  weights: Weights,
  frames: Picture[],
  size = INPUT_SIZE,
): Promise<Graph> {
  return toEightBit(network.trunk(weights, { ...size, kind: "cpu" }), async (graph) => {
    const session = await openSession(encodeOnnx(graph), PIECEMEAL_CPU);
    const pictures = [deadLeaves(size, 1), ...frames];
    return Promise.all(pictures.map((picture) => session.run(pixelsOf(picture)))).finally(() =>
      session.close(),
    );
  });
}
