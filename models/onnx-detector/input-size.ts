import type { onnx } from "onnx-proto";
import type { Size } from "../../shared/box.ts";
import { MAX_SIDE, type DetectorFile } from "./find-layout.ts";
import { placePicture } from "./picture-input.ts";

const USUAL_STRIDE = 32;
const ANY_SIZE = ["Conv", "MaxPool", "Relu", "Sigmoid", "Slice", "Transpose"];

/** True of the usual YOLOX exports, whatever size they state. Some converters write the size into the graph. */
function takesAnySize({ node, initializer }: onnx.IGraphProto): boolean {
  const constants = new Map(initializer?.map((tensor) => [tensor.name, tensor]));
  const endsOpen = ({ rawData, int64Data }: onnx.ITensorProto = {}) =>
    rawData?.length ? rawData.at(-1) === 0xff : Number(int64Data?.at(-1)) === -1;
  return node!.every(({ opType, input: inputs }) => {
    if (opType === "Reshape") return endsOpen(constants.get(inputs![1]));
    if (opType === "Resize") return inputs!.length <= 3;
    if (opType === "Add" || opType === "Mul" || opType === "Concat")
      return !inputs!.some((name) => constants.has(name));
    return ANY_SIZE.includes(opType!);
  });
}

/** The largest number in an entry of Ultralytics' metadata, such as "[640, 640]". */
function largestIn(entry = ""): number | undefined {
  const largest = Math.max(...(entry.slice(0, 100).match(/\d+/g) ?? []).map(Number));
  return largest > 0 && largest <= MAX_SIDE ? largest : undefined;
}

/**
 * The size to run a detector at, and where the video's picture lies in it. Where the graph allows, the input
 * shrinks around the picture, which saves the work on the padding: 40% for 16:9. Objects keep their size.
 */
export function chooseInput({ model, metadata, size, layout }: DetectorFile, video: Size) {
  const side = largestIn(metadata.get("imgsz")) ?? layout.usualSide;
  const whole = size ?? { width: side, height: side };
  const canShrink = !layout.square && (!size || (layout.fit === "corner" && takesAnySize(model.graph!)));
  if (!canShrink) return { input: whole, place: placePicture(video, whole, layout.fit) };

  const { width, height } = placePicture(video, whole, "corner");
  const stride = Math.max(largestIn(metadata.get("stride")) ?? 0, USUAL_STRIDE);
  const covering = (length: number) => Math.ceil(length / stride) * stride;
  const input = { width: covering(width), height: covering(height) };
  return { input, place: placePicture(video, input, layout.fit, whole) };
}
