import { deadLeaves } from "../graph/dead-leaves.ts";
import { toEightBit } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import type { Weights } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";
import { runOnEach } from "../runtime/run-on-each.ts";
import type { Inputs } from "../runtime/session.ts";
import { buildSearchPass, buildTemplatePass, type SiameseDesign } from "./siamese-design.ts";

/** Attention's projections are too large a share of these networks to be left in floats. */
const SMALLEST_MATRIX = 2 ** 12;

const leaves = (side: number, seed: number) => pixelsOf(deadLeaves({ width: side, height: side }, seed));

/** Made-up inputs for the search pass, with the statistics of real ones. */
export async function typicalInputs(design: SiameseDesign<string>, weights: Weights): Promise<Inputs[]> {
  const [template] = await runOnEach(buildTemplatePass(design, weights), [leaves(design.template.side, 1)]);
  return [2, 3].map((seed) => ({ ...template, ...leaves(design.search.side, seed) }));
}

/** It depends on the weights alone, so it serves every video. */
export async function buildEightBitSearchPass(
  design: SiameseDesign<string>,
  weights: Weights,
): Promise<Graph> {
  const inputs = await typicalInputs(design, weights);
  return toEightBit(buildSearchPass(design, weights), (probe) => runOnEach(probe, inputs), SMALLEST_MATRIX);
}

const BUILDERS = {
  template: buildTemplatePass,
  search: buildSearchPass,
  "search-int8": buildEightBitSearchPass,
};

export type Part = keyof typeof BUILDERS;

export const buildSiameseModel = async (design: SiameseDesign<string>, weights: Weights, part: Part) =>
  encodeOnnx(await BUILDERS[part](design, weights));
