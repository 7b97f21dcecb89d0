import proto, { type onnx } from "onnx-proto";
import type { Size } from "../../shared/box.ts";
import type { Tensor } from "../graph/tensor.ts";
import type { DetectorFile } from "./find-layout.ts";

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { FLOAT } = TensorProto.DataType;

/** The name under which a fitted graph takes or gives one of the file's tensors. */
export const asFloat = (name: string): string => `${name} as float`;

const cast = (from: string, to: string, type: number): onnx.INodeProto => ({
  opType: "Cast",
  input: [from],
  output: [to],
  attribute: [{ name: "to", type: AttributeProto.AttributeType.INT, i: type }],
});

/**
 * The file with one input of a fixed size, its other inputs made constants, and only the layout's outputs.
 * All are float32, whether the file has half precision or whole numbers there.
 */
export function fitGraph(
  { model, inputs, picture, layout }: DetectorFile,
  { width, height }: Size,
  constants: Record<string, Tensor>,
): Uint8Array {
  const graph = model.graph!;
  const typeOf = (name: string) =>
    graph.input!.find((input) => input.name === name)!.type!.tensorType!.elemType!;
  const dim = [1, 3, height, width].map((dimValue) => ({ dimValue }));
  const baked = Object.entries(constants).map(([name, { shape, data }]) => ({
    name: asFloat(name),
    dims: [...shape],
    dataType: FLOAT,
    rawData: new Uint8Array(data.buffer),
  }));
  return ModelProto.encode({
    ...model,
    graph: {
      ...graph,
      input: [
        { name: asFloat(picture.name), type: { tensorType: { elemType: FLOAT, shape: { dim } } } },
        // Old files list their weights among their inputs.
        ...graph.input!.filter(({ name }) => !inputs.some((input) => input.name === name)),
      ],
      initializer: [...graph.initializer!, ...baked],
      node: [
        ...inputs.map(({ name }) => cast(asFloat(name), name, typeOf(name))),
        ...graph.node!,
        ...layout.outputs.map((name) => cast(name, asFloat(name), FLOAT)),
      ],
      output: layout.outputs.map((name) => ({
        name: asFloat(name),
        type: { tensorType: { elemType: FLOAT } },
      })),
      valueInfo: [],
    },
  }).finish();
}
