import type { Picture } from "../../shared/video.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit } from "../graph/eight-bit.ts";
import type { Graph } from "../graph/graph.ts";
import type { Weights } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";
import { runOnEach } from "../runtime/run-on-each.ts";
import { CPU } from "../runtime/session.ts";
import { INPUT_SIZE, type JointNetwork } from "./joint-network.ts";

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
  const inputs = [deadLeaves(size, 1), ...frames].map((picture) => pixelsOf(picture));
  return toEightBit(network.trunk(weights, { ...size, kind: "cpu" }), (graph) =>
    runOnEach(graph, inputs, PIECEMEAL_CPU),
  );
}
