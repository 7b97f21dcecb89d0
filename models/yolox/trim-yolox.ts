import proto, { type onnx } from "onnx-proto";
import type { Size } from "../../shared/box.ts";
import type { YoloxFile } from "./yolox-file.ts";

const LARGEST_STRIDE = 32;
const ANY_SIZE = ["Conv", "MaxPool", "Relu", "Sigmoid", "Slice", "Transpose"];

/** True of the usual exports. Some converters write the picture's size into the graph. */
function takesAnySize({ node, initializer }: onnx.IGraphProto): boolean {
  const constant = (name?: string) => initializer?.find((tensor) => tensor.name === name);
  const endsOpen = ({ rawData, int64Data }: onnx.ITensorProto = {}) =>
    rawData?.length ? rawData.at(-1) === 0xff : Number(int64Data?.at(-1)) === -1;
  return node!.every(({ opType, input: inputs }) => {
    if (opType === "Reshape") return endsOpen(constant(inputs![1]));
    if (opType === "Resize") return inputs!.length <= 3;
    if (opType === "Add" || opType === "Mul" || opType === "Concat") return !inputs!.some(constant);
    return ANY_SIZE.includes(opType!);
  });
}

/**
 * Shrinks the model's square input around the picture, which saves the work on the padding: 40% for 16:9.
 * Objects keep their size in pixels. Gives the ONNX file to run, and its input size.
 */
export function trimYolox(
  { model, input, size }: YoloxFile,
  picture: Size,
): { file: Uint8Array; size: Size } {
  const encode = (graph: onnx.IGraphProto) => proto.onnx.ModelProto.encode({ ...model, graph }).finish();
  const graph = model.graph!;
  if (!takesAnySize(graph)) return { file: encode(graph), size };

  const covering = (side: number) => Math.ceil(side / LARGEST_STRIDE) * LARGEST_STRIDE;
  const [width, height] = [covering(picture.width), covering(picture.height)];
  const elemType = proto.onnx.TensorProto.DataType.FLOAT;
  const dim = [1, 3, height, width].map((dimValue) => ({ dimValue }));
  const file = encode({
    ...graph,
    input: graph.input!.map((value) =>
      value.name === input ? { name: input, type: { tensorType: { elemType, shape: { dim } } } } : value,
    ),
    output: graph.output!.map(({ name }) => ({ name, type: { tensorType: { elemType } } })),
    valueInfo: [],
  });
  return { file, size: { width, height } };
}
