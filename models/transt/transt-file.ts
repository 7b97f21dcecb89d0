import type { Weights } from "../graph/tensor.ts";
import { buildSearchPass, buildTemplatePass } from "../siamese/siamese-design.ts";
import { TRANST } from "./transt-network.ts";

/** Two, so that a file which lacks one is still told what it lacks. */
const TELLTALES = [
  "featurefusion_network.encoder.layers.0.self_attn1.in_proj_weight",
  "featurefusion_network.decoder.norm.weight",
];

/** Whether these are TransT's weights. Throws where they are, but a tensor is missing or misshapen. */
export function recogniseTranst(weights: Weights): boolean {
  if (!TELLTALES.some((name) => weights.shapeOf(name))) return false;
  buildTemplatePass(TRANST, weights);
  buildSearchPass(TRANST, weights);
  return true;
}
