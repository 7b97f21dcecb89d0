import type { Box, Size } from "../../shared/box.ts";
import { LOWEST_SCORE } from "../distinct-detections.ts";
import type { Tensor } from "../graph/tensor.ts";
import {
  bestOf,
  fromCentre,
  fromCorners,
  mapRows,
  RGB_FROM_0_TO_1,
  type Candidate,
  type Layout,
} from "./layout.ts";
import type { OnnxFile } from "./onnx-file.ts";

const STRIDES = [8, 16, 32];
/** Those of the P6, P2 and tiny variants follow. */
const KNOWN_STRIDES = [STRIDES, [8, 16, 32, 64], [4, 8, 16, 32], [16, 32]];
const V5_ANCHORS = 3;

/** Several cells answer for each object. A higher overlap keeps more of a crowd, and more doubles. */
const YOLO = { fit: "centre", planes: RGB_FROM_0_TO_1, usualSide: 640, maxOverlap: 0.5 } as const;
const YOLOX = {
  ...YOLO,
  fit: "corner",
  planes: [2, 1, 0].map((colour) => ({ colour, mean: 0, deviation: 1 })),
} as const;

const countCells = ({ width, height }: Size, strides = STRIDES): number =>
  strides.reduce((cells, stride) => cells + (width / stride) * (height / stride), 0);

/** Rows of a box, its objectness and the classes' scores. */
function decodeWithObjectness(
  output: Tensor,
  boxOf: (values: Float32Array, row: number) => Box,
): Candidate[] {
  const { data } = output;
  return mapRows(output, (start, fields, row) => {
    const objectness = data[start + 4]!;
    if (objectness < LOWEST_SCORE) return undefined;
    const { index, score } = bestOf(data, start + 5, fields - 5);
    return { ...boxOf(data.subarray(start, start + 4), row), index, score: objectness * score };
  });
}

const decodeYolov5: Layout["decode"] = ([output]) => decodeWithObjectness(output!, (box) => fromCentre(box));

/** Centres are relative to their cell, and sizes are logarithms, both in strides. */
const decodeYolox: Layout["decode"] = ([output], input) => {
  if (output!.shape[1] !== countCells(input)) return undefined;
  return decodeWithObjectness(output!, ([x, y, width, height], row) => {
    let [cell, level] = [row, 0];
    while (cell >= countCells(input, [STRIDES[level]!])) cell -= countCells(input, [STRIDES[level++]!]);
    const stride = STRIDES[level]!;
    const columns = input.width / stride;
    const box = [x! + (cell % columns), y! + Math.floor(cell / columns), Math.exp(width!), Math.exp(height!)];
    return fromCentre(box, { width: stride, height: stride });
  });
};

/** Columns of a box and the classes' scores. */
const decodeYolov8: Layout["decode"] = ([output]) => {
  const {
    shape: [, fields = 0, cells = 0],
    data,
  } = output!;
  const found: Candidate[] = [];
  for (let cell = 0; cell < cells; cell++) {
    const best = bestOf(data, 4 * cells + cell, fields - 4, cells);
    if (best.score >= LOWEST_SCORE)
      found.push({ ...fromCentre([0, 1, 2, 3].map((field) => data[field * cells + cell]!)), ...best });
  }
  return found;
};

/** Rows of corners, score and class. */
const decodeEndToEnd: Layout["decode"] = ([output]) => {
  const { data } = output!;
  return mapRows(output!, (start) => ({
    ...fromCorners(data.subarray(start, start + 4)),
    score: data[start + 4]!,
    index: data[start + 5]!,
  }));
};

/** `size` is the input's, or undefined where the file leaves it open. */
export function yoloLayout(file: OnnxFile, size: Size | undefined): Layout | undefined {
  const [output, ...others] = file.outputs;
  // Early exports of YOLOv5 also give each level's raw map.
  if (file.inputs.length > 1 || output?.shape.length !== 3 || others.some(({ shape }) => shape.length !== 5))
    return undefined;
  const [, rows = 0, columns = 0] = output.shape;
  const outputs = [output.name];
  const usualCells = size ? countCells(size) : 0;
  const isCells = (count: number, anchors = 1) =>
    size ? KNOWN_STRIDES.some((strides) => count === anchors * countCells(size, strides)) : count === 0;

  if (file.count("TopK") + file.count("NonMaxSuppression") > 0)
    return columns === 6 && file.metadata.has("task")
      ? { ...YOLO, outputs, classCount: undefined, decode: decodeEndToEnd, maxOverlap: 0.7 }
      : undefined;
  const inColumns = file.metadata.has("task") ? isCells(columns) : rows > 0 && columns === usualCells;
  if (inColumns && (rows === 0 || rows > 4))
    return { ...YOLO, outputs, classCount: rows ? rows - 4 : undefined, decode: decodeYolov8 };
  // YOLOv5's own export of a free size leaves every side of its output open.
  if (columns ? columns <= 5 : !file.metadata.has("stride")) return undefined;

  const classCount = columns ? columns - 5 : undefined;
  const hasAnchors = file.count("Pow") > 0 || file.metadata.has("stride") || output.name === "output0";
  if (isCells(rows, V5_ANCHORS) && (size || hasAnchors))
    return { ...YOLO, outputs, classCount, decode: decodeYolov5 };
  // YOLOv6 and a transposed YOLOv8 have the same shape, but subtract distances from each cell's centre.
  if (rows === usualCells && !file.count("Sub"))
    return { ...YOLOX, outputs, classCount, decode: file.count("Exp") ? decodeYolov5 : decodeYolox };
  return undefined;
}
