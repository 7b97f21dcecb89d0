import type { Picture } from "../../shared/video.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import type { Weights } from "../graph/tensor.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { INPUT_SIZE, pixelsOf, type JointNetwork } from "./joint-network.ts";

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
    const session = await openSession(encodeOnnx(graph), CPU);
    const pictures = [deadLeaves(size, 1), ...frames];
    return Promise.all(pictures.map((picture) => session.run(pixelsOf(picture)))).finally(() =>
      session.close(),
    );
  });
}
