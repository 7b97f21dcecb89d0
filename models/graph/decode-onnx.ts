import proto, { type onnx } from "onnx-proto";
import { ELEMENT_TYPES } from "./encode-onnx.ts";
import { Graph, type Attributes, type ElementType, type Input } from "./graph.ts";
import type { Tensor, TensorData } from "./tensor.ts";

const { AttributeType } = proto.onnx.AttributeProto;
const { DataType } = proto.onnx.TensorProto;

function decodeConstant({ dims, dataType, rawData }: onnx.ITensorProto): Tensor<TensorData> {
  const { buffer } = new Uint8Array(rawData!);
  const data = dataType === DataType.INT64 ? new BigInt64Array(buffer) : new Float32Array(buffer);
  return { shape: dims!.map(Number), data };
}

function decodeAttribute({ type, i, f, s, ints }: onnx.IAttributeProto): Attributes[string] {
  if (type === AttributeType.INT) return Number(i);
  if (type === AttributeType.FLOAT) return { float: f! };
  return type === AttributeType.STRING ? { text: Buffer.from(s!).toString() } : ints!.map(Number);
}

function decodeInput({ name, type }: onnx.IValueInfoProto): Input {
  const { elemType, shape } = type!.tensorType!;
  const types = Object.keys(ELEMENT_TYPES) as ElementType[];
  return {
    name: name!,
    type: types.find((known) => ELEMENT_TYPES[known] === elemType)!,
    shape: shape!.dim!.map(({ dimParam, dimValue }) => dimParam || Number(dimValue)),
  };
}

/** The reverse of `encodeOnnx`, for a network in floats and of standard operators. */
export function decodeOnnx({ input, initializer, node, output }: onnx.IGraphProto): Graph {
  const graph = new Graph();
  graph.inputs.push(...input!.map(decodeInput));
  for (const tensor of initializer!) graph.constants.set(tensor.name!, decodeConstant(tensor));
  const outputs = new Set(output!.map(({ name }) => name));
  for (const { opType, input, output, attribute } of node!) {
    const attributes = Object.fromEntries(attribute!.map((one) => [one.name!, decodeAttribute(one)]));
    if (outputs.has(output![0])) graph.outputs.set(output![0]!, input![0]!);
    else graph.operations.push({ type: opType!, inputs: input!, output: output![0]!, attributes });
  }
  return graph;
}
