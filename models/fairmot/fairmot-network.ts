import { convolve, enlarge } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import { add, keepInFloat, relu } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import {
  channelsLast,
  convolvePatches,
  imageInput,
  patchesInput,
  shrunk,
  withOutputs,
  type JointNetwork,
  type Target,
} from "../joint/joint-network.ts";
import { deformableConv } from "./deformable.ts";
import { dla34 } from "./dla34.ts";

export const STRIDE = 4;
const WIDTH = 64;
const HEAD_WIDTH = 256;

function deformableUnit(net: Scope, x: Value, channels: number, input: Target): Value {
  const offsetsAndMasks = net.at("conv.conv_offset_mask").filters(x.channels, { channels: 27, kernel: 3 });
  const filters = net
    .at("conv")
    .filters(x.channels, { channels, kernel: 3, bias: true, norm: net.at("actf.0") });
  // Each halving of a map doubles its channels, so they tell its size.
  const size = shrunk(input, (STRIDE * x.channels) / WIDTH);
  return relu(deformableConv(x, offsetsAndMasks, filters, { ...input, ...size }));
}

/** Iterative deep aggregation: each coarser map in turn is enlarged and merged in. Gives every step's result. */
function aggregate(net: Scope, fine: Value, coarser: Value[], input: Target): Value[] {
  return coarser.map((coarse, index) => {
    const part = (name: string) => net.at(`${name}_${index + 1}`);
    const projected = deformableUnit(part("proj"), coarse, fine.channels, input);
    const enlarged = enlarge(part("up"), projected, coarse.channels / fine.channels);
    return (fine = deformableUnit(part("node"), add(enlarged, fine), fine.channels, input));
  });
}

function head(net: Scope, x: Value, channels: number, filter: typeof convolvePatches): Value {
  const hidden = relu(filter(x, net.at(0).filters(WIDTH, { channels: HEAD_WIDTH, kernel: 3 })));
  return filter(hidden, net.at(2).filters(HEAD_WIDTH, { channels }));
}

/**
 * FairMOT (Zhang et al., 2021). The trunk gives `heat`, the logits of centres. The heads give a centre's
 * `offset` from its cell, its distances to the box's `edges`, both in cells, and its `embedding`.
 */
export const FAIRMOT: JointNetwork = {
  trunk(weights, input) {
    const net = new Scope(weights);
    const [level2, level3, level4, level5] = dla34(net.at("base"), imageInput(input));
    const at16 = aggregate(net.at("dla_up.ida_0"), level4, [level5], input);
    const at8 = aggregate(net.at("dla_up.ida_1"), level3, [level4, ...at16], input);
    const at4 = aggregate(net.at("dla_up.ida_2"), level2, [level3, ...at8], input);
    const features = aggregate(net.at("ida_up"), at4.at(-1)!, [at8.at(-1)!, ...at16], input).at(-1)!;
    return withOutputs({
      heat: keepInFloat(head(net.at("hm"), features, 1, convolve)),
      features: channelsLast(features),
    });
  },

  heads(weights) {
    const net = new Scope(weights);
    const patches = patchesInput(WIDTH);
    return withOutputs({
      edges: head(net.at("wh"), patches, 4, convolvePatches),
      offset: head(net.at("reg"), patches, 2, convolvePatches),
      embedding: head(net.at("id"), patches, 128, convolvePatches),
    });
  },
};
