import { Graph, type Value } from "../graph/graph.ts";
import { add, gelu, keepInFloat, multiply, sigmoid, toMap, toTokens, upsample } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { FEATURE_STRIDE, MASK_STRIDE, MEMORY_WIDTH, pointwise, SMALL_EPSILON, WIDTH } from "./layers.ts";

/** A keyframe's mask is certain. Times this, its logits leave the sigmoid as 0 or 1. */
export const CERTAIN = 1e6;

/** A map of one channel to tokens at a sixteenth of its size. */
function shrinkMask(net: Scope, mask: Value, size: number): Value {
  let x = mask;
  for (let index = 0; index < 4; index++) {
    const layer = net.at(`layers.${index}`);
    const map = index === 0 ? x : toMap(x, size >> index);
    const halved = keepInFloat(
      layer.at("conv").conv(map, { channels: 4 * x.channels, kernel: 3, stride: 2 }),
    );
    x = gelu(layer.at("layer_norm").layerNorm(toTokens(halved), SMALL_EPSILON));
  }
  return pointwise(net.at("final_conv"), x);
}

function convNextBlock(net: Scope, x: Value, side: number): Value {
  const spread = keepInFloat(
    net.at("depthwise_conv").conv(toMap(x, side), { channels: WIDTH, kernel: 7, groups: WIDTH }),
  );
  const normal = net.at("layer_norm").layerNorm(toTokens(spread), SMALL_EPSILON);
  const hidden = gelu(net.at("pointwise_conv1").linear(normal, 4 * WIDTH));
  return add(x, multiply(net.at("pointwise_conv2").linear(hidden, WIDTH), net.tensor("scale", [WIDTH])));
}

/** From a picture's `features`, a `mask` on it and that mask's `certainty` to the `map` that is remembered. */
export function buildMemoryEncoder(root: Scope, size: number): Graph {
  const graph = new Graph();
  const [net, side, maskSide] = [root.at("memory_encoder"), size / FEATURE_STRIDE, size / MASK_STRIDE];
  const features = graph.input({ name: "features", type: "float32", shape: [1, side * side, WIDTH] }, WIDTH);
  const logits = graph.input({ name: "mask", type: "float32", shape: [1, 1, maskSide, maskSide] }, 1);
  const certainty = graph.input({ name: "certainty", type: "float32", shape: [1] }, 1);

  const mask = add(multiply(sigmoid(upsample(multiply(logits, certainty), MASK_STRIDE, "linear")), 20), -10);
  let x = add(
    pointwise(net.at("feature_projection"), features),
    shrinkMask(net.at("mask_downsampler"), mask, size),
  );
  for (const index of [0, 1]) x = convNextBlock(net.at(`memory_fuser.layers.${index}`), x, side);
  graph.outputs.set("map", pointwise(net.at("projection"), x, MEMORY_WIDTH).name);
  return graph;
}
