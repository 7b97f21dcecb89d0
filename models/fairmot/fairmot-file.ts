import type { Weights } from "../graph/tensor.ts";
import { checkTensors } from "../joint/joint-network.ts";
import { FAIRMOT } from "./fairmot-network.ts";

/** From different parts, so that a file which lacks one is still known, and told what it lacks. */
const OWN_TENSORS = ["base.level5.root.conv.weight", "ida_up.node_2.conv.conv_offset_mask.weight"];

/** Null for another network. Throws for a missing or misshapen tensor. */
export function recogniseFairmot(weights: Weights): { classes: string[] } | null {
  if (!OWN_TENSORS.some((name) => weights.shapeOf(name))) return null;
  checkTensors(FAIRMOT, weights);
  return { classes: ["person"] };
}
