import { enlarge } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import {
  add,
  apply,
  concatChannels,
  keepInFloat,
  leakyRelu,
  multiply,
  reshape,
  sigmoid,
} from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { transposed } from "../graph/tensor.ts";
import { unit } from "./yolov5.ts";

export const LEVEL_WIDTH = 256;

/** x · gate + x. */
export const boost = (x: Value, logits: Value): Value => multiply(x, add(sigmoid(logits), 1));

/** Two channels that sum up all of them, at each place. */
export function meanAndMax(x: Value, axis: number): Value {
  const across = (type: string) => ({ ...apply(type, [x], { axes: [axis] }), channels: 1 });
  return concatChannels([across("ReduceMean"), across("ReduceMax")], axis);
}

function spatialAttention(net: Scope, x: Value): Value {
  const summary = meanAndMax(unit(net.at("conv_s.0"), x, 64), 1);
  return boost(x, keepInFloat(net.at("s_attention").conv(summary, { channels: 1, kernel: 7, bias: false })));
}

function channelAttention(net: Scope, x: Value): Value {
  const { channels } = x;
  const summaries = concatChannels([
    apply("GlobalAveragePool", [x]),
    apply("ReduceMax", [x], { axes: [2, 3] }),
  ]);
  const kernel = { ...net.tensor("0.weight", [1, 1, 3]), shape: [1, 1, 1, 3] };
  const window = { kernel_shape: [1, 3], pads: [0, 1, 0, 1] };
  const smoothed = keepInFloat(apply("Conv", [reshape(summaries, [1, 1, 2, channels]), kernel], window));
  const vector = (name: string) => ({ ...net.tensor(name, [1, channels]), shape: [channels] });
  const normal = apply("LayerNormalization", [smoothed, vector("1.weight"), vector("1.bias")], {
    axis: -1,
    epsilon: { float: 1e-5 },
  });
  const both = apply("MatMul", [
    leakyRelu(normal, 0.3),
    transposed(net.tensor("3.weight", [channels, channels])),
  ]);
  const sum = multiply(apply("ReduceMean", [both], { axes: [2] }), 2);
  return boost(x, reshape(sum, [1, channels, 1, 1]));
}

/** The scale-aware attention network (SAAN) up to its last two layers: 768 channels at the finest level's stride. */
export function scaleAttention(net: Scope, levels: Value[]): Value {
  const attended = levels.map((x, level) => {
    const steps = net.at(`proj${level + 1}`);
    const projected = unit(steps.at(0), x, LEVEL_WIDTH, 3);
    if (level === 0) return spatialAttention(steps.at(1), projected);
    return spatialAttention(steps.at(2), enlarge(steps.at(1), projected, 2 ** level));
  });
  return channelAttention(net.at("node.0.c_attention"), concatChannels(attended));
}
