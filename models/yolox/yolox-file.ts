import proto, { type onnx } from "onnx-proto";
import type { Size } from "../../shared/box.ts";
import { UserError } from "../../shared/user-error.ts";
import { showShape } from "../graph/tensor.ts";

const { ModelProto, TensorProto } = proto.onnx;

export const STRIDES = [8, 16, 32];
/** Each cell's numbers start with its box and its objectness. The classes' scores follow. */
export const BOX_FIELDS = 5;

export interface YoloxFile {
  model: onnx.IModelProto;
  input: string;
  output: string;
  size: Size;
  classes: number;
}

export const countCells = ({ width, height }: Size): number =>
  STRIDES.reduce((cells, stride) => cells + (width / stride) * (height / stride), 0);

/** A side that the file leaves open is 0. */
const shapeOf = (value?: onnx.IValueInfoProto): number[] =>
  value?.type?.tensorType?.shape?.dim?.map((side) => Number(side.dimValue)) ?? [];

const isFloat = (value: onnx.IValueInfoProto) =>
  value.type?.tensorType?.elemType === TensorProto.DataType.FLOAT;

function describe(value: onnx.IValueInfoProto): string {
  const type = TensorProto.DataType[value.type?.tensorType?.elemType ?? 0]?.toLowerCase();
  return `${value.name} ${type} ${showShape(shapeOf(value).map((side) => side || "?"))}`;
}

function decode(file: Uint8Array): onnx.IModelProto {
  try {
    return ModelProto.decode(file);
  } catch {
    return {};
  }
}

/** Recognises YOLOX, of any size and with any classes, by its tensors. */
export function readYolox(file: Uint8Array, source: string): YoloxFile {
  const model = decode(file);
  const { graph } = model;
  if (!graph?.node?.length)
    throw new UserError(`${source} is not a whole ONNX or safetensors file. Choose a YOLOX or DETR model.`);
  const constants = new Set(graph.initializer?.map(({ name }) => name));
  const inputs = graph.input?.filter(({ name }) => !constants.has(name)) ?? [];
  const outputs = graph.output ?? [];

  const [batch = 0, colours, height = 0, width = 0, ...moreInputSides] = shapeOf(inputs[0]);
  const [, cells, fields = 0, ...moreOutputSides] = shapeOf(outputs[0]);
  const oneOfEach = inputs.length === 1 && outputs.length === 1 && [...inputs, ...outputs].every(isFloat);
  const takesPicture =
    batch <= 1 && colours === 3 && [width, height].every((side) => side > 0 && side % 32 === 0);
  const givesCells = cells === countCells({ width, height }) && fields > BOX_FIELDS;
  if (!oneOfEach || !takesPicture || !givesCells || moreInputSides.length + moreOutputSides.length > 0)
    throw new UserError(
      `${source} is not a YOLOX model: it takes ${inputs.map(describe).join(", ")} and gives ` +
        `${outputs.map(describe).join(", ")}. YOLOX takes float [1, 3, height, width] and gives ` +
        `[1, cells, 5 + classes], such as [1, 8400, 85] for 640 × 640.`,
    );
  if (graph.node.some(({ opType }) => opType === "Exp"))
    throw new UserError(`${source} decodes its own boxes. Export it again without --decode_in_inference.`);

  return {
    model,
    input: inputs[0]!.name!,
    output: outputs[0]!.name!,
    size: { width, height },
    classes: fields - BOX_FIELDS,
  };
}
