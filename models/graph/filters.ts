import type { Value } from "./graph.ts";
import { apply, slidingWindow } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { countOf, gathered, type Tensor } from "./tensor.ts";

/** A convolution's numbers, for one that is reworked before it enters a graph. */
export type Filters = [weight: Tensor, bias: Tensor];

export function convolve(x: Value, [weight, bias]: Filters, stride = 1, padding?: number): Value {
  const [channels = 0, , kernel = 1] = weight.shape;
  return { ...apply("Conv", [x, weight, bias], slidingWindow(kernel, stride, padding)), channels };
}

/** A transposed convolution of each channel by itself: an enlargement whose weights were trained. */
export function enlarge(net: Scope, x: Value, factor: number): Value {
  const weight = net.tensor("weight", [x.channels, 1, 2 * factor, 2 * factor]);
  const window = slidingWindow(2 * factor, factor, factor / 2);
  return apply("ConvTranspose", [x, weight], { ...window, group: x.channels });
}

/** The same values with their axes in another order, as NumPy's `transpose` gives them. */
export function permuted({ shape, data }: Tensor, order: readonly number[]): Tensor {
  const strides = order.map((axis) => countOf(shape.slice(axis + 1)));
  const sides = order.map((axis) => shape[axis]!);
  return gathered(data, sides, strides);
}
