import { MIXFORMER } from "../../models/mixformer/mixformer-network.ts";
import { buildEightBitSearchPass, typicalInputs } from "../../models/siamese/build-siamese-model.ts";
import { buildSearchPass, type SiameseDesign } from "../../models/siamese/siamese-design.ts";
import { seededWeights, type Reference } from "../../models/testing/seeded-weights.ts";
import { TRANST } from "../../models/transt/transt-network.ts";
import type { NetworkCase } from "./network-case.ts";

/** Both sides get the templates' share ready made. */
const searchPass = (title: string, reference: Reference, design: SiameseDesign<string>): NetworkCase => ({
  title,
  async prepare() {
    const weights = seededWeights(reference);
    return {
      float: buildSearchPass(design, weights),
      fast: await buildEightBitSearchPass(design, weights),
      inputs: (await typicalInputs(design, weights))[0]!,
    };
  },
});

export const FOLLOWING = [
  searchPass("MixFormer", "mixformer", MIXFORMER),
  searchPass("TransT", "transt", TRANST),
];
