import type { Attributes, Graph, Value } from "./graph.ts";
import { floats, integers, transposed, type Tensor, type TensorData } from "./tensor.ts";

type Operand = Value | Tensor<TensorData>;

/** Any ONNX operator with one output. The result has the channels of the first operand. */
export function apply(
  type: string,
  [first, ...others]: [Value, ...Operand[]],
  attributes?: Attributes,
): Value {
  const inputs = [first, ...others].map((operand) => ("graph" in operand ? operand.name : operand));
  return { ...first, name: first.graph.add(type, inputs, attributes) };
}

/** Fixed tokens, [..., channels]. */
export const constant = (graph: Graph, tokens: Tensor): Value => ({
  graph,
  name: graph.constant(tokens),
  channels: tokens.shape.at(-1)!,
});

/** Marks the result of a convolution or a linear layer, so that the 8-bit network still computes it in floats. */
export function keepInFloat(x: Value): Value {
  x.graph.keptInFloat.add(x.name);
  return x;
}

const scalarOr = (operand: Operand | number) =>
  typeof operand === "number" ? floats([operand], []) : operand;

export const add = (a: Value, b: Operand | number): Value => apply("Add", [a, scalarOr(b)]);
export const multiply = (a: Value, b: Operand | number): Value => apply("Mul", [a, scalarOr(b)]);
export const relu = (x: Value): Value => apply("Relu", [x]);
export const leakyRelu = (x: Value, slope: number): Value =>
  apply("LeakyRelu", [x], { alpha: { float: slope } });
export const sigmoid = (x: Value): Value => apply("Sigmoid", [x]);
export const softmax = (x: Value, axis = -1): Value => apply("Softmax", [x], { axis });
export const gelu = (x: Value): Value => apply("com.microsoft.Gelu", [x]);
/** x × sigmoid(1.702 x). */
export const quickGelu = (x: Value): Value =>
  apply("com.microsoft.QuickGelu", [x], { alpha: { float: 1.702 } });

/** A linear layer on tokens, with its weight laid out as PyTorch's: [outputs, inputs]. */
export const affine = (x: Value, weight: Tensor, bias: Tensor): Value => ({
  ...add(apply("MatMul", [x, transposed(weight)]), bias),
  channels: weight.shape[0]!,
});

export const transpose = (x: Value, order: readonly number[]): Value =>
  apply("Transpose", [x], { perm: order });

/** In `shape`, 0 keeps that side and -1 takes what is left. */
export const reshape = (x: Value, shape: readonly number[], channels = x.channels): Value => ({
  ...apply("Reshape", [x, integers(shape)]),
  channels,
});

/** Along an axis other than the channels', such as that of tokens. */
export const concat = ([first, ...others]: readonly Value[], axis: number): Value =>
  apply("Concat", [first!, ...others], { axis });

export const concatChannels = (parts: readonly Value[], axis = 1): Value => ({
  ...concat(parts, axis),
  channels: parts.reduce((sum, { channels }) => sum + channels, 0),
});

/** From `start` up to, but without, `end`. */
export const slice = (x: Value, axis: number, start: number, end: number, step = 1): Value =>
  apply("Slice", [x, ...[start, end, axis, step].map((value) => integers([value]))]);

export const sliceChannels = (x: Value, start: number, end: number, axis = 1): Value => ({
  ...slice(x, axis, start, end),
  channels: end - start,
});

/** Enlarges a map as PyTorch's `interpolate` does. */
export const upsample = (map: Value, factor: number, mode: "nearest" | "linear"): Value => ({
  ...map,
  name: map.graph.add("Resize", [map.name, "", floats([1, 1, factor, factor])], { mode: { text: mode } }),
});

/** A square window. Unless told otherwise, it is padded so that only the stride shrinks the map. */
export const slidingWindow = (kernel: number, stride: number, padding = kernel >> 1): Attributes => ({
  kernel_shape: [kernel, kernel],
  strides: [stride, stride],
  pads: Array<number>(4).fill(padding),
});

export interface Window {
  kernel: number;
  stride: number;
  padding?: number;
}

export const maxPool = (x: Value, { kernel, stride, padding }: Window): Value =>
  apply("MaxPool", [x], slidingWindow(kernel, stride, padding));

/** [batch, channels, rows, columns] to [batch, rows × columns, channels]. */
export const toTokens = (map: Value): Value => reshape(transpose(map, [0, 2, 3, 1]), [0, -1, map.channels]);

/** The reverse of `toTokens`. */
export const toMap = (tokens: Value, rows: number, columns = rows): Value =>
  transpose(reshape(tokens, [-1, rows, columns, tokens.channels]), [0, 3, 1, 2]);

/** Dot-product attention on tokens, as one fused operator. The usual scale is 1 / √(a head's width). */
export const attend = (query: Value, key: Value, value: Value, heads: number, scale?: number): Value => ({
  ...apply("com.microsoft.MultiHeadAttention", [query, key, value], {
    num_heads: heads,
    ...(scale && { scale: { float: scale } }),
  }),
  channels: value.channels,
});

export const IMAGENET_MEAN = [0.485, 0.456, 0.406];
export const IMAGENET_DEVIATION = [0.229, 0.224, 0.225];

/** RGBA bytes [batch, rows, columns, 4] to the map [batch, 3, rows, columns] that ImageNet trunks expect. */
export function imageNetColours(rgba: Value): Value {
  const planes = transpose(apply("Cast", [rgba], { to: "float32" }), [0, 3, 1, 2]);
  // As a convolution, this is one pass over the picture where a slice, a product and a sum would be three.
  const gains = IMAGENET_DEVIATION.flatMap((deviation, colour) =>
    [0, 0, 0, 0].with(colour, 1 / (255 * deviation)),
  );
  const offsets = IMAGENET_DEVIATION.map((deviation, colour) => -IMAGENET_MEAN[colour]! / deviation);
  const colours = apply("Conv", [planes, floats(gains, [3, 4, 1, 1]), floats(offsets)], slidingWindow(1, 1));
  return { ...colours, channels: 3 };
}
