import type { Value } from "./graph.ts";
import { apply, slidingWindow } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { countOf, type Tensor } from "./tensor.ts";

/** A convolution's numbers, to be reworked before they enter a graph. */
export interface Filters {
  /** [outputs, inputs, rows, columns]. */
  weight: Tensor;
  bias: Tensor;
}

/** A gain and a shift for each channel. */
export interface Normalisation {
  scale: Float32Array;
  shift: Float32Array;
}

export const filtersOf = (net: Scope, shape: readonly number[]): Filters => ({
  weight: net.tensor("weight", shape),
  bias: net.tensor("bias", shape.slice(0, 1)),
});

export const unbiasedFiltersOf = (net: Scope, shape: readonly number[]): Filters => ({
  weight: net.tensor("weight", shape),
  bias: { shape: shape.slice(0, 1), data: new Float32Array(shape[0]!) },
});

export function batchNorm(net: Scope, channels: number, epsilon: number): Normalisation {
  const read = (name: string) => net.tensor(name, [channels]).data;
  const [gain, bias, mean, variance] = ["weight", "bias", "running_mean", "running_var"].map(read);
  const scale = gain!.map((value, channel) => value / Math.sqrt(variance![channel]! + epsilon));
  return { scale, shift: bias!.map((value, channel) => value - mean![channel]! * scale[channel]!) };
}

/** Folds a normalisation, from its channel `first` on, into the filters, which it changes. */
export function normalised(filters: Filters, { scale, shift }: Normalisation, first = 0): Filters {
  const [weight, bias] = [filters.weight.data, filters.bias.data];
  const size = weight.length / bias.length;
  for (let channel = 0; channel < bias.length; channel++) {
    const gain = scale[first + channel]!;
    for (let i = channel * size; i < (channel + 1) * size; i++) weight[i]! *= gain;
    bias[channel] = bias[channel]! * gain + shift[first + channel]!;
  }
  return filters;
}

export function convolve(x: Value, { weight, bias }: Filters, stride = 1): Value {
  const [channels = 0, , kernel = 1] = weight.shape;
  return { ...apply("Conv", [x, weight, bias], slidingWindow(kernel, stride)), channels };
}

/** A transposed convolution of each channel by itself: an enlargement whose weights were trained. */
export function enlarge(net: Scope, x: Value, factor: number): Value {
  const weight = net.tensor("weight", [x.channels, 1, 2 * factor, 2 * factor]);
  const window = { ...slidingWindow(2 * factor, factor), pads: Array<number>(4).fill(factor / 2) };
  return apply("ConvTranspose", [x, weight], { ...window, group: x.channels });
}

/** The same values with their axes in another order, as NumPy's `transpose` gives them. */
export function permuted({ shape, data }: Tensor, order: readonly number[]): Tensor {
  const result = new Float32Array(data.length);
  const strides = order.map((axis) => countOf(shape.slice(axis + 1)));
  const sides = order.map((axis) => shape[axis]!);
  let to = 0;
  function copy(axis: number, from: number): void {
    for (let i = 0; i < sides[axis]! && to < result.length; i++, from += strides[axis]!)
      if (axis + 1 < sides.length) copy(axis + 1, from);
      else result[to++] = data[from]!;
  }
  copy(0, 0);
  return { shape: sides, data: result };
}
