import proto from "onnx-proto";
import type { Attributes, ElementType, Graph, Operation } from "./graph.ts";
import type { Tensor, TensorData } from "./tensor.ts";

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { AttributeType } = AttributeProto;
const { DataType } = TensorProto;

export const ELEMENT_TYPES: Record<ElementType, number> = {
  float32: DataType.FLOAT,
  float16: DataType.FLOAT16,
  uint8: DataType.UINT8,
};

function dataTypeOf(data: TensorData): number {
  if (data instanceof Float32Array) return DataType.FLOAT;
  if (data instanceof Uint8Array) return DataType.UINT8;
  if (data instanceof Int8Array) return DataType.INT8;
  return data instanceof Int32Array ? DataType.INT32 : DataType.INT64;
}

const encodeConstant = ([name, { shape, data }]: [string, Tensor<TensorData>]) => ({
  name,
  dims: [...shape],
  dataType: dataTypeOf(data),
  rawData: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
});

function encodeAttribute([name, value]: [string, Attributes[string]]) {
  if (typeof value === "number") return { name, type: AttributeType.INT, i: value };
  if (typeof value === "string") return { name, type: AttributeType.INT, i: ELEMENT_TYPES[value] };
  if ("float" in value) return { name, type: AttributeType.FLOAT, f: value.float };
  if ("text" in value) return { name, type: AttributeType.STRING, s: Buffer.from(value.text) };
  return { name, type: AttributeType.INTS, ints: [...value] };
}

function encodeOperation({ type, inputs, output, attributes }: Operation) {
  const domain = type.split(".");
  const opType = domain.pop();
  const attribute = Object.entries(attributes).map(encodeAttribute);
  return { name: output, opType, domain: domain.join("."), input: inputs, output: [output], attribute };
}

export function encodeOnnx(graph: Graph, metadata: Record<string, string> = {}): Uint8Array {
  const namings = [...graph.outputs].map(([output, value]) => ({
    type: "Identity",
    inputs: [value],
    output,
    attributes: {},
  }));
  const input = graph.inputs.map(({ name, type, shape }) => {
    const dim = shape.map((side) => (typeof side === "number" ? { dimValue: side } : { dimParam: side }));
    return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim } } } };
  });
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [
      // DeformConv came with 19, but from 18 on, reductions no longer take their axes as an attribute.
      { domain: "", version: graph.operations.some(({ type }) => type === "DeformConv") ? 19 : 17 },
      { domain: "com.microsoft", version: 1 },
    ],
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: "network",
      input,
      output: namings.map(({ output }) => ({
        name: output,
        type: { tensorType: { elemType: DataType.FLOAT } },
      })),
      initializer: [...graph.constants].map(encodeConstant),
      node: [...graph.operations, ...namings].map(encodeOperation),
    },
  }).finish();
}
