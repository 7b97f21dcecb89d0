import type { Weights } from "../graph/tensor.ts";
import { buildSearchPass, buildTemplatePass } from "../siamese/siamese-design.ts";
import { MIXFORMER } from "./mixformer-network.ts";

/** Two, so that a file which lacks one is still told what it lacks. */
const TELLTALES = ["box_head.conv1_tl.0.weight", "backbone.stage0.blocks.0.attn.conv_proj_q.conv.weight"];

/** Whether these are MixFormer's weights. Throws where they are, but a tensor is missing or misshapen. */
export function recogniseMixformer(weights: Weights): boolean {
  if (!TELLTALES.some((name) => weights.shapeOf(name))) return false;
  buildTemplatePass(MIXFORMER, weights);
  buildSearchPass(MIXFORMER, weights);
  return true;
}
