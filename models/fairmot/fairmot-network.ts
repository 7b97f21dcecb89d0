import type { Size } from "../../shared/box.ts";
import { batchNorm, convolve, enlarge, filtersOf, normalised } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import { add, relu } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import {
  channelsLast,
  convolvePatches,
  imageInput,
  patchesInput,
  shrunk,
  withOutputs,
  type JointNetwork,
} from "../joint/joint-network.ts";
import { deformableConv } from "./deformable.ts";
import { dla34 } from "./dla34.ts";

export const STRIDE = 4;
const WIDTH = 64;
const HEAD_WIDTH = 256;
const EPSILON = 1e-5;

/** Each halving of a map doubles its channels, so they tell its size. */
const sizeOf = (map: Value, input: Size): Size => shrunk(input, (STRIDE * map.channels) / WIDTH);

function deformableUnit(net: Scope, x: Value, channels: number, input: Size): Value {
  const offsetsAndMasks = filtersOf(net.at("conv.conv_offset_mask"), [27, x.channels, 3, 3]);
  const filters = filtersOf(net.at("conv"), [channels, x.channels, 3, 3]);
  const norm = batchNorm(net.at("actf.0"), channels, EPSILON);
  return relu(deformableConv(x, sizeOf(x, input), offsetsAndMasks, normalised(filters, norm)));
}

/** Iterative deep aggregation: each coarser map in turn is enlarged and merged in. Gives every step's result. */
function aggregate(net: Scope, fine: Value, coarser: Value[], input: Size): Value[] {
  return coarser.map((coarse, index) => {
    const part = (name: string) => net.at(`${name}_${index + 1}`);
    const projected = deformableUnit(part("proj"), coarse, fine.channels, input);
    const enlarged = enlarge(part("up"), projected, coarse.channels / fine.channels);
    return (fine = deformableUnit(part("node"), add(enlarged, fine), fine.channels, input));
  });
}

function head(net: Scope, x: Value, channels: number, apply: typeof convolve): Value {
  const hidden = relu(apply(x, filtersOf(net.at(0), [HEAD_WIDTH, WIDTH, 3, 3])));
  return apply(hidden, filtersOf(net.at(2), [channels, HEAD_WIDTH, 1, 1]));
}

/**
 * FairMOT (Zhang et al., 2021). The trunk gives `heat`, the logits of centres. The heads give a centre's
 * `offset` from its cell, its distances to the box's `edges`, both in cells, and its `embedding`.
 */
export const FAIRMOT: JointNetwork = {
  trunk(weights, size) {
    const net = new Scope(weights);
    const [level2, level3, level4, level5] = dla34(net.at("base"), imageInput(size));
    const at16 = aggregate(net.at("dla_up.ida_0"), level4, [level5], size);
    const at8 = aggregate(net.at("dla_up.ida_1"), level3, [level4, ...at16], size);
    const at4 = aggregate(net.at("dla_up.ida_2"), level2, [level3, ...at8], size);
    const features = aggregate(net.at("ida_up"), at4.at(-1)!, [at8.at(-1)!, ...at16], size).at(-1)!;
    return withOutputs({ heat: head(net.at("hm"), features, 1, convolve), features: channelsLast(features) });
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
