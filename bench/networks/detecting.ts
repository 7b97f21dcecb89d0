import { CSTRACK } from "../../models/cstrack/cstrack-network.ts";
import { FAIRMOT } from "../../models/fairmot/fairmot-network.ts";
import { deadLeaves } from "../../models/graph/dead-leaves.ts";
import { buildEightBitTrunk } from "../../models/joint/eight-bit-trunk.ts";
import { INPUT_SIZE, type JointNetwork } from "../../models/joint/joint-network.ts";
import { pixelsOf } from "../../models/pixels-of.ts";
import { seededWeights, type Reference } from "../../models/testing/seeded-weights.ts";
import type { NetworkCase } from "./network-case.ts";

/** Neither side runs the heads, which cost under a hundredth of this for 50 people. */
const trunk = (title: string, reference: Reference, network: JointNetwork): NetworkCase => ({
  title,
  async prepare() {
    const weights = seededWeights(reference);
    return {
      float: network.trunk(weights, { ...INPUT_SIZE, kind: "cpu" }),
      // PyTorch itself has no deformable convolution.
      peer: network.trunk(weights, { ...INPUT_SIZE, kind: "gpu" }),
      fast: await buildEightBitTrunk(network, weights, []),
      inputs: pixelsOf(deadLeaves(INPUT_SIZE, 2)),
    };
  },
});

export const DETECTING = [trunk("FairMOT", "fairmot-dla34", FAIRMOT), trunk("CSTrack", "cstrack", CSTRACK)];
