import type { Box, Size } from "../../shared/box.ts";
import { IMAGENET_DEVIATION, IMAGENET_MEAN } from "../graph/operators.ts";
import type { Tensor } from "../graph/tensor.ts";

/** How the pictures that a network was trained on were made. */
export interface Preparation {
  /** Where the picture lies on a grey input, or "stretch" to fill it. */
  fit: "corner" | "centre" | "stretch";
  /** For each of the input's planes: which of red, green and blue it holds, as (byte − mean) / deviation. */
  planes: { colour: number; mean: number; deviation: number }[];
}

export const RGB_FROM_0_TO_1 = [0, 1, 2].map((colour) => ({ colour, mean: 0, deviation: 255 }));

export const IMAGENET_PLANES = IMAGENET_MEAN.map((mean, colour) => ({
  colour,
  mean: 255 * mean,
  deviation: 255 * IMAGENET_DEVIATION[colour]!,
}));

/** An object in the input's pixels, with the index of its class. */
export interface Candidate extends Box {
  score: number;
  index: number;
}

/** What a family of detectors takes and gives. */
export interface Layout extends Preparation {
  /** The input's longer side where the file leaves it open, and whether it must be square. */
  usualSide: number;
  square?: boolean;
  /** Undefined where the shapes do not tell. */
  classCount: number | undefined;
  /** Inputs besides the picture, which are the same for every frame. */
  constants?(input: Size, video: Size): Record<string, Tensor>;
  outputs: string[];
  /** Takes the outputs in that order. Gives undefined where their shapes turn out to be another layout's. */
  decode(outputs: Tensor[], input: Size, video: Size): Candidate[] | undefined;
  /** IoU above which two boxes of a class are one object. */
  maxOverlap: number;
}

/** The highest of `count` values from `start`, which lie `step` apart. */
export function bestOf(data: Float32Array, start: number, count: number, step = 1) {
  let index = 0;
  for (let other = 1; other < count; other++)
    if (data[start + other * step]! > data[start + index * step]!) index = other;
  return { index, score: data[start + index * step]! };
}

const AS_IT_IS = { width: 1, height: 1 };

/** From centre x, centre y, width and height, in units of `unit`. */
export const fromCentre = (
  [x = 0, y = 0, width = 0, height = 0]: Iterable<number>,
  unit = AS_IT_IS,
): Box => ({
  x: (x - width / 2) * unit.width,
  y: (y - height / 2) * unit.height,
  width: width * unit.width,
  height: height * unit.height,
});

/** From left, top, right and bottom, in units of `unit`. */
export const fromCorners = ([x = 0, y = 0, right = 0, bottom = 0]: Iterable<number>, unit = AS_IT_IS): Box =>
  fromCentre([(x + right) / 2, (y + bottom) / 2, right - x, bottom - y], unit);

/** The candidates that `read` finds in a tensor's rows. It is told where each row starts, and its number. */
export function mapRows(
  { shape, data }: Tensor,
  read: (start: number, fields: number, row: number) => Candidate | undefined,
): Candidate[] {
  const fields = shape.at(-1)!;
  const found: Candidate[] = [];
  for (let row = 0; row * fields < data.length; row++) {
    const candidate = read(row * fields, fields, row);
    if (candidate) found.push(candidate);
  }
  return found;
}
