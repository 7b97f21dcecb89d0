import type { Attributes, Value } from "./graph.ts";
import { floats, integers, type Tensor, type TensorData } from "./tensor.ts";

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

export const add = (a: Value, b: Operand): Value => apply("Add", [a, b]);
export const relu = (x: Value): Value => apply("Relu", [x]);
export const sigmoid = (x: Value): Value => apply("Sigmoid", [x]);

/** A square window, padded so that only the stride shrinks the map. */
export const slidingWindow = (kernel: number, stride: number): Attributes => ({
  kernel_shape: [kernel, kernel],
  strides: [stride, stride],
  pads: Array<number>(4).fill(kernel >> 1),
});

export const maxPool = (x: Value, { kernel, stride }: { kernel: number; stride: number }): Value =>
  apply("MaxPool", [x], slidingWindow(kernel, stride));

/** [batch, channels, rows, columns] to [batch, rows × columns, channels]. */
export const toTokens = (map: Value): Value =>
  apply("Reshape", [apply("Transpose", [map], { perm: [0, 2, 3, 1] }), integers([0, -1, map.channels])]);

/** Scaled dot-product attention on tokens, as one fused operator. */
export const attend = (query: Value, key: Value, value: Value, heads: number): Value =>
  apply("com.microsoft.MultiHeadAttention", [query, key, value], { num_heads: heads });

const IMAGENET_MEAN = [0.485, 0.456, 0.406];
const IMAGENET_DEVIATION = [0.229, 0.224, 0.225];

/** RGBA bytes [batch, rows, columns, 4] to the map [batch, 3, rows, columns] that ImageNet trunks expect. */
export function imageNetColours(rgba: Value): Value {
  const planes = apply("Transpose", [apply("Cast", [rgba], { to: "float32" })], { perm: [0, 3, 1, 2] });
  // As a convolution, this is one pass over the picture where a slice, a product and a sum would be three.
  const gains = IMAGENET_DEVIATION.flatMap((deviation, colour) =>
    [0, 0, 0, 0].with(colour, 1 / (255 * deviation)),
  );
  const offsets = IMAGENET_DEVIATION.map((deviation, colour) => -IMAGENET_MEAN[colour]! / deviation);
  const colours = apply("Conv", [planes, floats(gains, [3, 4, 1, 1]), floats(offsets)], slidingWindow(1, 1));
  return { ...colours, channels: 3 };
}
