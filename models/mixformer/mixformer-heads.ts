import type { Value } from "../graph/graph.ts";
import {
  add,
  apply,
  concat,
  constant,
  keepInFloat,
  multiply,
  relu,
  reshape,
  slice,
  softmax,
  toMap,
} from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { floats } from "../graph/tensor.ts";
import { attention, type KeyValues } from "./mixformer-backbone.ts";

const BINS = 4;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/**
 * Logits [2, cells] for the top left and the bottom right corner. On bytes, with ranges fixed beforehand,
 * the very peaks that mark them could be clipped.
 */
export function cornerMaps(net: Scope, features: Value, side: number): Value {
  const map = toMap(features, side);
  const branches = ["tl", "br"].map((corner) => {
    let x = map;
    for (const depth of [1, 2, 3, 4]) {
      const layer = net.at(`conv${depth}_${corner}`);
      const convolution = { channels: layer.at(0).width, kernel: 3, bias: true, norm: layer.at(1) };
      x = relu(keepInFloat(layer.at(0).conv(x, convolution)));
    }
    return reshape(keepInFloat(net.at(`conv5_${corner}`).conv(x, { channels: 1 })), [1, -1]);
  });
  return concat(branches, 0);
}

/** Each corner's expected place, [[left, top], [right, bottom]], as shares of the crop. */
export function expectedCorners(maps: Value, side: number): Value {
  const places = upTo(side ** 2).flatMap((cell) => [(cell % side) / side, Math.floor(cell / side) / side]);
  return apply("MatMul", [softmax(maps), floats(places, [side ** 2, 2])]);
}

/**
 * Precise RoI pooling (Jiang et al., 2018): the exact mean of the interpolated features in each of 4 × 4 bins.
 * Each cell spreads as a tent, so its weight along an axis is the tent's integral between the bin's edges.
 */
export function precisePool(features: Value, corners: Value, side: number): Value {
  const corner = (index: number) => reshape(multiply(slice(corners, 0, index, index + 1), side), [2, 1, 1]);
  const start = corner(0);
  const binSize = multiply(relu(apply("Sub", [corner(1), start])), 1 / BINS);
  const edges = add(start, multiply(binSize, floats(upTo(BINS + 1), [BINS + 1, 1])));
  const reach = apply("Clip", [apply("Sub", [edges, floats(upTo(side))]), floats([-1], []), floats([1], [])]);
  const integrals = multiply(reach, add(multiply(apply("Abs", [reach]), -0.5), 1));
  const masses = apply("Sub", [slice(integrals, 1, 1, BINS + 1), slice(integrals, 1, 0, BINS)]);
  // [axis, bin, cell]. An empty box has no mass, and must not divide it by zero.
  const weights = apply("Div", [masses, add(binSize, 1e-30)]);
  const across = reshape(slice(weights, 0, 0, 1), [1, BINS, 1, side]);
  const down = reshape(slice(weights, 0, 1, 2), [BINS, 1, side, 1]);
  const pooling = reshape(multiply(down, across), [1, BINS ** 2, side ** 2]);
  return { ...apply("MatMul", [pooling, features]), channels: features.channels };
}

/** What the score token reads in its first step, the pooled box, or in its second, the first template. */
export const scoreMemory = (net: Scope, step: 0 | 1, tokens: Value): KeyValues => ({
  key: net.at(`proj_k.${step}`).linear(tokens),
  value: net.at(`proj_v.${step}`).linear(tokens),
});

/** The score prediction module: a logit for whether the box holds the first template's object. */
export function scoreLogit(net: Scope, pooled: Value, template: KeyValues): Value {
  let token = constant(pooled.graph, net.tensor("score_token", [1, 1, pooled.channels]));
  token = net.at("norm1").layerNorm(token);
  for (const [step, memory] of [scoreMemory(net, 0, pooled), template].entries()) {
    const read = attention(net.at(`proj_q.${step}`).linear(token), memory);
    token = net.at(`norm2.${step}`).layerNorm(net.at(`proj.${step}`).linear(read));
  }
  return net.at("score_head.layers").perceptron(token, 1);
}
