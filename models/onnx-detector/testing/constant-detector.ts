import proto from "onnx-proto";
import { countOf } from "../../graph/tensor.ts";

const { ModelProto, TensorProto } = proto.onnx;

interface Port {
  /** A side that is left open is 0. */
  shape: number[];
  type?: "FLOAT" | "FLOAT16" | "INT64";
}

interface Output extends Port {
  /** The shape that it really has, where that is not the stated one. */
  actual?: number[];
  /** Its first values. Zeros follow. */
  values?: number[];
}

export interface ConstantDetector {
  inputs: Record<string, Port>;
  outputs: Record<string, Output>;
  metadata?: Record<string, string>;
  /** Operators of one operand that the graph holds, and that do not affect the outputs. */
  operators?: string[];
}

const described = ([name, { shape, type = "FLOAT" }]: [string, Port]) => ({
  name,
  type: {
    tensorType: {
      elemType: TensorProto.DataType[type],
      shape: { dim: shape.map((dimValue) => (dimValue ? { dimValue } : { dimParam: "free" })) },
    },
  },
});

/** An ONNX file that ignores its inputs, and always gives the same outputs. */
export function constantDetector({
  inputs,
  outputs,
  metadata = {},
  operators = [],
}: ConstantDetector): Uint8Array {
  const initializer = Object.entries(outputs).map(([name, { shape, actual = shape, values = [] }]) => {
    const data = new Float32Array(countOf(actual));
    data.set(values);
    return { name: `${name} values`, dims: actual, dataType: 1, rawData: new Uint8Array(data.buffer) };
  });
  const casts = Object.entries(outputs).map(([name, { type = "FLOAT" }]) => ({
    opType: "Cast",
    input: [`${name} values`],
    output: [name],
    attribute: [{ name: "to", type: 2, i: TensorProto.DataType[type] }],
  }));
  const idle = operators.map((opType) => ({ opType, input: [initializer[0]!.name], output: [opType] }));
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 11 }],
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: "constant",
      input: Object.entries(inputs).map(described),
      output: Object.entries(outputs).map(described),
      initializer,
      node: [...casts, ...idle],
    },
  }).finish();
}

/** With one input and one output. */
export const constantModel = (input: number[], output: number[], more: Partial<ConstantDetector> = {}) =>
  constantDetector({ inputs: { images: { shape: input } }, outputs: { output: { shape: output } }, ...more });
