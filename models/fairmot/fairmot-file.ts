import type { Weights } from "../graph/tensor.ts";
import { checkTensors } from "../joint/joint-network.ts";
import { FAIRMOT } from "./fairmot-network.ts";

/** From different parts, so that a file which lacks one is still known, and told what it lacks. */
const OWN_TENSORS = ["base.level5.root.conv.weight", "ida_up.node_2.conv.conv_offset_mask.weight"];

/** Whether these are FairMOT's weights. Throws where they are, but a tensor is missing or misshapen. */
export function recogniseFairmot(weights: Weights): boolean {
  if (!OWN_TENSORS.some((name) => weights.shapeOf(name))) return false;
  checkTensors(FAIRMOT, weights);
  return true;
}
