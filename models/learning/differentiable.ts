import { nn, numpy as np } from "@jax-js/jax";
import type { Attributes, Graph } from "../graph/graph.ts";
import type { Tensor, TensorData } from "../graph/tensor.ts";

export type Arrays = Record<string, np.Array>;

export const toArray = ({ shape, data }: Tensor): np.Array => np.array(data, { shape: [...shape] });

interface Operands {
  /** The Nth input, for the operator to consume. */
  input: (index: number) => np.Array;
  count: number;
  /** The Nth input, where it is a constant whole number. */
  integer: (index: number) => number;
  attributes: Attributes;
}

const floatOf = (attribute: Attributes[string] | undefined) => (attribute as { float: number }).float;

/** As in ONNX, the reduced axes are kept. */
const reduction =
  (reduce: typeof np.mean) =>
  ({ input, attributes }: Operands) =>
    reduce(input(0), attributes.axes as number[], { keepdims: true });

/** The ONNX operators that the heads use. */
const OPERATORS: Record<string, (operands: Operands) => np.Array> = {
  Add: ({ input }) => input(0).add(input(1)),
  Mul: ({ input }) => input(0).mul(input(1)),
  MatMul: ({ input }) => np.matmul(input(0), input(1)),
  Exp: ({ input }) => np.exp(input(0)),
  Relu: ({ input }) => nn.relu(input(0)),
  LeakyRelu: ({ input, attributes }) => nn.leakyRelu(input(0), floatOf(attributes.alpha)),
  Sigmoid: ({ input }) => nn.sigmoid(input(0)),
  Softmax: ({ input, attributes }) => nn.softmax(input(0), attributes.axis as number),
  Transpose: ({ input, attributes }) => input(0).transpose(attributes.perm as number[]),
  ReduceMean: reduction(np.mean),
  ReduceMax: reduction(np.max),
  Concat: ({ input, count, attributes }) =>
    np.concatenate(
      Array.from({ length: count }, (_, index) => input(index)),
      attributes.axis as number,
    ),
  Slice({ input, integer }) {
    const x = input(0);
    const axis = (integer(3) + x.ndim) % x.ndim;
    return x.slice(...Array<[]>(axis).fill([]), [integer(1), integer(2)]);
  },
  LayerNormalization({ input, attributes }) {
    const centred = input(0).sub(input(0).mean(-1, { keepdims: true }));
    const variance = np.square(centred.ref).mean(-1, { keepdims: true });
    const normal = centred.div(np.sqrt(variance.add(floatOf(attributes.epsilon))));
    return normal.mul(input(1)).add(input(2));
  },
};

/**
 * Runs a graph on arrays that gradients pass through, so that a head is written once, for training and for
 * ONNX. `trained` stands in for those of its constants. The arrays that it is given stay the caller's.
 */
export function runGraph(graph: Graph, inputs: Arrays, trained: Map<Tensor<TensorData>, np.Array>): Arrays {
  const results = new Map<string, np.Array>();
  function read(name: string): np.Array {
    const constant = graph.constants.get(name);
    if (!constant) return (results.get(name) ?? inputs[name]!).ref;
    return trained.get(constant)?.ref ?? toArray(constant as Tensor);
  }
  for (const { type, inputs: names, output, attributes } of graph.operations) {
    const input = (index: number) => read(names[index]!);
    const integer = (index: number) => Number(graph.constants.get(names[index]!)!.data[0]);
    results.set(output, OPERATORS[type]!({ input, integer, count: names.length, attributes }));
  }
  const outputs = Object.fromEntries([...graph.outputs].map(([name, value]) => [name, read(value)]));
  for (const result of results.values()) result.dispose();
  return outputs;
}
