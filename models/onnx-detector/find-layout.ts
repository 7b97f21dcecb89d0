import type { Size } from "../../shared/box.ts";
import { UserError } from "../../shared/user-error.ts";
import { detrLayout } from "./detr-layouts.ts";
import type { Layout } from "./layout.ts";
import { showPorts, type OnnxFile, type Port } from "./onnx-file.ts";
import { yoloLayout } from "./yolo-layouts.ts";

/** Real detectors take up to 1,920 pixels a side, and know up to 1,300 classes. */
export const MAX_SIDE = 4096;
const MAX_CLASSES = 20_000;

export interface DetectorFile extends OnnxFile {
  picture: Port;
  /** The input's, or undefined where the file leaves it open. */
  size: Size | undefined;
  layout: Layout;
}

export const unknownLayout = ({ source, inputs, outputs }: OnnxFile): UserError =>
  new UserError(
    `${source} is not a detector that Trackbench knows: it takes ${showPorts(inputs)} and gives ` +
      `${showPorts(outputs)}. Use an export of YOLOv5, YOLOv8 or later, YOLOX, DETR, RT-DETR or D-FINE ` +
      `that takes one picture as [1, 3, height, width].`,
  );

const isPicture = ({ type, shape: [batch = 0, colours, ...sides] }: Port) =>
  ["float", "float16"].includes(type) &&
  batch <= 1 &&
  (colours === 3 || colours === 0) &&
  sides.length === 2 &&
  sides.every((side) => side <= MAX_SIDE);

/** Tells a detector's family by its inputs, outputs and operators, and refuses any other network. */
export function findLayout(file: OnnxFile): DetectorFile {
  const picture = file.inputs.find(isPicture);
  if (!picture) throw unknownLayout(file);
  const [, , height, width] = picture.shape;
  const size = width && height ? { width, height } : undefined;
  const layout = detrLayout(file) ?? yoloLayout(file, size);
  // Ultralytics' pose and rotated-box models have a detector's shapes.
  const task = file.metadata.get("task") ?? "detect";
  if (!layout || task !== "detect" || (layout.classCount ?? 0) > MAX_CLASSES) throw unknownLayout(file);
  return { ...file, picture, size, layout };
}
