import type { Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import type { Picture } from "../../shared/video.ts";
import { distinctDetections, LOWEST_SCORE } from "../distinct-detections.ts";
import type { Tensor } from "../graph/tensor.ts";
import { BOX_FIELDS, STRIDES } from "./yolox-file.ts";

const PADDING_GREY = 114;
/** Several cells answer for each object. Higher keeps more of a crowd, and more doubles. */
const MAX_OVERLAP = 0.5;

/** Planes of blue, green and red from 0 to 255, with the picture at the top left. */
export function yoloxInput(picture: Picture, { width, height }: Size): Tensor {
  const plane = width * height;
  const data = new Float32Array(3 * plane).fill(PADDING_GREY);
  for (let row = 0, from = 0; row < picture.height; row++)
    for (let to = row * width; to < row * width + picture.width; to++, from += 4) {
      data[to] = picture.data[from + 2]!;
      data[plane + to] = picture.data[from + 1]!;
      data[2 * plane + to] = picture.data[from]!;
    }
  return { shape: [1, 3, height, width], data };
}

/** `zoom` is the size of an input pixel in the video's pixels. */
export function yoloxDetections(
  output: Float32Array,
  input: Size,
  zoom: Size,
  labels: string[],
): Detection[] {
  const fields = BOX_FIELDS + labels.length;
  const candidates: Detection[] = [];
  let start = 0;
  for (const stride of STRIDES)
    for (let row = 0; row < input.height / stride; row++)
      for (let column = 0; column < input.width / stride; column++, start += fields) {
        const objectness = output[start + 4]!;
        if (objectness < LOWEST_SCORE) continue;
        const classScores = output.subarray(start + BOX_FIELDS, start + fields);
        const best = Math.max(...classScores);
        if (!(objectness * best >= LOWEST_SCORE)) continue;
        const width = Math.exp(output[start + 2]!) * stride * zoom.width;
        const height = Math.exp(output[start + 3]!) * stride * zoom.height;
        candidates.push({
          x: (output[start]! + column) * stride * zoom.width - width / 2,
          y: (output[start + 1]! + row) * stride * zoom.height - height / 2,
          width,
          height,
          score: objectness * best,
          label: labels[classScores.indexOf(best)]!,
        });
      }
  return distinctDetections(candidates, MAX_OVERLAP);
}
