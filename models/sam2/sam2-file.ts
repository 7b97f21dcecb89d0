import { UserError } from "../../shared/user-error.ts";
import type { Weights } from "../graph/tensor.ts";

const SIGNATURE = "memory_temporal_positional_encoding";
/** Tiny has twelve blocks, and every larger size has more. */
const block = (index: number) => `vision_encoder.backbone.blocks.${index}.attn.qkv.weight`;

/** Whether these are SAM 2.1 tiny's weights, as `transformers` names them. Other sizes and layouts are refused. */
export function recogniseSam2(weights: Weights): boolean {
  if (!weights.shapeOf(SIGNATURE) && !weights.shapeOf("maskmem_tpos_enc")) return false;
  const isTiny = weights.shapeOf(block(11)) && !weights.shapeOf(block(12));
  if (isTiny && weights.shapeOf("temporal_positional_encoding_projection_layer.weight")) return true;
  throw new UserError(
    `${weights.source} is a SAM 2 model, but not the model.safetensors of facebook/sam2.1-hiera-tiny. Use that one: trackbench models download sam2.`,
  );
}
