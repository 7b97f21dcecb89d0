import proto, { type onnx } from "onnx-proto";
import { UserError } from "../../shared/user-error.ts";
import { showShape } from "../graph/tensor.ts";

const { ModelProto, TensorProto } = proto.onnx;
const MOST_PORTS_SHOWN = 8;

/** An input or output of a graph. */
export interface Port {
  name: string;
  /** Such as "float" or "int64". */
  type: string;
  /** A side that the file leaves open is 0. */
  shape: number[];
}

export interface OnnxFile {
  source: string;
  model: onnx.IModelProto;
  inputs: Port[];
  outputs: Port[];
  metadata: Map<string, string>;
  /** How many of the graph's nodes apply an operator. */
  count(operator: string): number;
}

const portOf = ({ name, type }: onnx.IValueInfoProto): Port => ({
  name: name!,
  type: TensorProto.DataType[type?.tensorType?.elemType ?? 0]?.toLowerCase() ?? "unknown",
  shape: type?.tensorType?.shape?.dim?.map((side) => Math.max(Number(side.dimValue), 0)) ?? [],
});

function decode(file: Uint8Array): onnx.IModelProto {
  try {
    return ModelProto.decode(file);
  } catch {
    return {};
  }
}

export function readOnnx(file: Uint8Array, source: string): OnnxFile {
  const model = decode(file);
  const { graph } = model;
  if (!graph?.node?.length)
    throw new UserError(
      `${source} is not a whole ONNX file, PyTorch checkpoint or safetensors file. Check that it is the right file, or download it again.`,
    );
  if (graph.initializer?.some(({ externalData }) => externalData?.length))
    throw new UserError(
      `${source} keeps its weights in another file. Export it as one file (in PyTorch, with external_data=False).`,
    );
  const constants = new Set(graph.initializer?.map(({ name }) => name));
  return {
    source,
    model,
    inputs: graph.input!.filter(({ name }) => !constants.has(name)).map(portOf),
    outputs: graph.output!.map(portOf),
    metadata: new Map(model.metadataProps?.map(({ key, value }) => [key!, value!])),
    count: (operator) => graph.node!.filter(({ opType }) => opType === operator).length,
  };
}

export function showPorts(ports: Port[]): string {
  const shown = ports
    .slice(0, MOST_PORTS_SHOWN)
    .map(({ name, type, shape }) => `${name} ${type} ${showShape(shape.map((side) => side || "?"))}`);
  return shown.join(", ") + (ports.length > shown.length ? " and more" : "") || "nothing";
}
