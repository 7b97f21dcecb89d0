import { centre, iou, type Box, type Size } from "../../shared/box.ts";
import { sigmoid } from "../../shared/linking/statistics.ts";
import { unrepeated } from "../distinct-detections.ts";
import { rowOf } from "../graph/tensor.ts";
import type { Decode, Response } from "../joint/decode.ts";
import { shrunk } from "../joint/joint-network.ts";
import { FIELDS, STRIDES, USUAL_REACH } from "./cstrack-network.ts";

/** Widths and heights for each stride, shaped like people. The authors' tracker ignores those in a checkpoint. */
const ANCHORS = [
  [8, 24, 11, 34, 16, 48],
  [32, 96, 45, 135, 64, 192],
  [128, 384, 180, 540, 256, 640],
];
const MOST_OBJECTS = 300;
const MAX_SIMILARITY = 0.6;

function candidatesOf({ maps: { logits, reach }, input }: Response, threshold: number) {
  const candidates: (Box & { score: number })[] = [];
  const [, allCells = 0] = logits!.shape;
  let firstCell = 0;
  for (const [level, stride] of STRIDES.entries()) {
    const { width: columns, height: rows } = shrunk(input, stride);
    const anchors = ANCHORS[level]!;
    for (let anchor = 0; 2 * anchor < anchors.length; anchor++) {
      const field = (index: number, cell: number) =>
        sigmoid(logits!.data[(anchor * FIELDS + index) * allCells + firstCell + cell]!);
      for (let cell = 0; cell < rows * columns; cell++) {
        const score = field(4, cell) * field(5, cell);
        if (!(score > threshold)) continue;
        const middle = (axis: number, place: number) =>
          stride * (place + shiftOf(field(axis, cell), reach!.data[0]!));
        const side = (axis: number) => (2 * field(2 + axis, cell)) ** 2 * anchors[2 * anchor + axis]!;
        const [width, height] = [side(0), side(1)];
        const [x, y] = [middle(0, cell % columns), middle(1, Math.floor(cell / columns))];
        candidates.push({ x: x - width / 2, y: y - height / 2, width, height, score });
      }
    }
    firstCell += rows * columns;
  }
  return candidates;
}

/** From a cell's corner to a box's centre, in cells. */
const shiftOf = (share: number, reach: number) =>
  reach === USUAL_REACH ? 2 * share - 0.5 : (share - 0.5) * reach;

/** Distance-IoU: overlap, less how far apart the centres are for the rectangle around both. */
function similarity(a: Box, b: Box): number {
  const overlap = iou(a, b);
  if (overlap === 0) return 0;
  const [from, to] = [centre(a), centre(b)];
  const width = Math.max(a.x + a.width, b.x + b.width) - Math.min(a.x, b.x);
  const height = Math.max(a.y + a.height, b.y + b.height) - Math.min(a.y, b.y);
  return overlap - (((from.x - to.x) ** 2 + (from.y - to.y) ** 2) / (width ** 2 + height ** 2 + 1e-7)) ** 0.7;
}

/** The cell under a box's centre, which need not be the one that found it. */
function cellOf(box: Box, input: Size): number {
  const [stride = 0] = STRIDES;
  const { width, height } = shrunk(input, stride);
  const within = (pixel: number, cells: number) =>
    Math.min(Math.max(Math.floor(pixel / stride), 0), cells - 1);
  return within(centre(box).y, height) * width + within(centre(box).x, width);
}

export const decodeCstrack: Decode = async (response, threshold) => {
  const candidates = candidatesOf(response, threshold);
  const boxes = unrepeated(candidates, (a, b) => similarity(a, b) > MAX_SIMILARITY, MOST_OBJECTS);
  const { embedding } = await response.headsAt(boxes.map((box) => cellOf(box, response.input)));
  return boxes.map((box, index) => ({ ...box, embedding: rowOf(embedding!, index) }));
};
