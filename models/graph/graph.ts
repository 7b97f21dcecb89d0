import type { Tensor, TensorData } from "./tensor.ts";

export type ElementType = "float32" | "float16" | "uint8";

/** A bare number is an integer. */
export type Attributes = Record<
  string,
  number | readonly number[] | { float: number } | { text: string } | ElementType
>;

export interface Operation {
  /** An ONNX operator. One from another domain carries it in front, as in "com.microsoft.QLinearAdd". */
  type: string;
  inputs: string[];
  output: string;
  attributes: Attributes;
}

export interface Input {
  name: string;
  type: ElementType;
  /** A side given by name is fixed when the network is opened. */
  shape: readonly (number | string)[];
}

/** A tensor inside a network. */
export interface Value {
  graph: Graph;
  name: string;
  /** The size of the axis that layers act on: the second of a feature map, or the last of tokens. */
  channels: number;
}

/** A network as plain lists, in running order, which can be rewritten before it is encoded as ONNX. */
export class Graph {
  readonly inputs: Input[] = [];
  readonly operations: Operation[] = [];
  readonly constants = new Map<string, Tensor<TensorData>>();
  /** The values' names by their public names. All are float32. */
  readonly outputs = new Map<string, string>();

  /** Results of layers that lose too much on bytes, or gain too little. */
  readonly keptInFloat = new Set<string>();

  input(input: Input, channels: number): Value {
    this.inputs.push(input);
    return { graph: this, name: input.name, channels };
  }

  constant(tensor: Tensor<TensorData>): string {
    const name = `constant${this.constants.size}`;
    this.constants.set(name, tensor);
    return name;
  }

  /** Inputs are values' names or constants. Returns the result's name. */
  add(type: string, inputs: (string | Tensor<TensorData>)[], attributes: Attributes = {}): string {
    const output = `${type}${this.operations.length}`;
    const names = inputs.map((input) => (typeof input === "string" ? input : this.constant(input)));
    this.operations.push({ type, inputs: names, output, attributes });
    return output;
  }
}
