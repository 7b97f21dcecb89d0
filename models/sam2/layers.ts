import type { Value } from "../graph/graph.ts";
import { affine, apply, relu, transpose } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import type { Tensor } from "../graph/tensor.ts";

export const WIDTH = 256;
export const MEMORY_WIDTH = 64;
/** Pixels to a cell of the feature map, and to a cell of a mask. */
export const FEATURE_STRIDE = 16;
export const MASK_STRIDE = 4;
/** That of the trunk and of normalisations over maps. The transformers keep PyTorch's default. */
export const SMALL_EPSILON = 1e-6;

export type Linear = [weight: Tensor, bias: Tensor];

export const linearOf = (net: Scope, inputs: number, outputs: number): Linear => [
  net.tensor("weight", [outputs, inputs]),
  net.tensor("bias", [outputs]),
];

/** A 1 × 1 convolution, as the linear layer that it is on tokens. */
export const pointwiseOf = (net: Scope, inputs: number, outputs: number): Linear => [
  { ...net.tensor("weight", [outputs, inputs, 1, 1]), shape: [outputs, inputs] },
  net.tensor("bias", [outputs]),
];

export const pointwise = (net: Scope, x: Value, outputs = x.channels): Value =>
  affine(x, ...pointwiseOf(net, x.channels, outputs));

/** Two linear layers with nothing between them, as one. */
export function chained([first, firstBias]: Linear, [second, bias]: Linear): Linear {
  const [[between = 0, inputs = 0], [outputs = 0]] = [first.shape, second.shape];
  const data = new Float32Array(outputs * inputs);
  const sums = new Float64Array(inputs);
  for (let output = 0; output < outputs; output++) {
    sums.fill(0);
    for (let middle = 0; middle < between; middle++) {
      const gain = second.data[output * between + middle]!;
      for (let input = 0; input < inputs; input++)
        sums[input]! += gain * first.data[middle * inputs + input]!;
      bias.data[output]! += gain * firstBias.data[middle]!;
    }
    data.set(sums, output * inputs);
  }
  return [{ shape: [outputs, inputs], data }, bias];
}

/** The dot product of every token of `a` with every token of `b`. */
export const products = (a: Value, b: Value): Value => apply("MatMul", [a, transpose(b, [0, 2, 1])]);

/** The three layers that each of the decoder's tokens ends in. */
export function head(net: Scope, x: Value, outputs: number): Value {
  const hidden = relu(net.at("layers.0").linear(relu(net.at("proj_in").linear(x))));
  return net.at("proj_out").linear(hidden, outputs);
}
