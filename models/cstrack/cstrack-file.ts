import type { Weights } from "../graph/tensor.ts";
import { checkTensors } from "../joint/joint-network.ts";
import { CSTRACK } from "./cstrack-network.ts";

/** A plain YOLOv5 has neither. With two, a file which lacks one is still known, and told what it lacks. */
const OWN_TENSORS = ["model.24.c_attention1.0.weight", "model.27.node.1.conv.weight"];

/** Whether these are CSTrack's weights. Throws where they are, but a tensor is missing or misshapen. */
export function recogniseCstrack(weights: Weights): boolean {
  if (!OWN_TENSORS.some((name) => weights.shapeOf(name))) return false;
  checkTensors(CSTRACK, weights);
  return true;
}
