import type { Box, Size } from "../shared/box.ts";
import type { Picture } from "../shared/video.ts";

/** Red, green and blue, 0 to 255. */
export type Colour = readonly [number, number, number];

export interface Cropping {
  /** Stands in for every pixel outside the picture. */
  fill: Colour;
  /**
   * "bilinear" gives OpenCV's bytes on a window of whole pixels, which trackers were trained on.
   * "coverage" averages the pixels under each result, as OpenCV's INTER_AREA does, so patterns do not alias.
   * "area" is "coverage" when it shrinks, and "bilinear" when it enlarges.
   */
  sampling: "bilinear" | "coverage" | "area";
  /** The top left part of the picture that may be read, if not all of it. */
  readable?: Size;
}

/** OpenCV's bilinear weights are whole parts of this. */
const WHOLE = 2048;
const OUTSIDE = -1;

export function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 ? rounded - 1 : rounded;
}

/** Along one axis, each result's two neighbours, as byte offsets, and their weights. */
function neighbours(start: number, length: number, count: number, limit: number, stride: number) {
  const [first, last] = [Math.floor(start), Math.ceil(start + length) - 1];
  const offsetOf = (index: number) => {
    const inWindow = Math.min(Math.max(index, first), last);
    return inWindow >= 0 && inWindow < limit ? inWindow * stride : OUTSIDE;
  };
  const taps = new Int32Array(4 * count);
  for (let i = 0; i < count; i++) {
    const position = Math.fround(start - first + ((i + 0.5) * length) / count - 0.5);
    const before = Math.floor(position);
    const share = position - before;
    taps[4 * i] = offsetOf(first + before);
    taps[4 * i + 1] = offsetOf(first + before + 1);
    taps[4 * i + 2] = roundHalfToEven(Math.fround(1 - share) * WHOLE);
    taps[4 * i + 3] = roundHalfToEven(share * WHOLE);
  }
  return taps;
}

function interpolate(picture: Picture, window: Box, result: Picture, fill: Colour, readable: Size): void {
  const { width, height, data } = result;
  const source = new DataView(picture.data.buffer, picture.data.byteOffset);
  const columns = neighbours(window.x, window.width, width, readable.width, 4);
  const rows = neighbours(window.y, window.height, height, readable.height, 4 * picture.width);
  const filler = fill[0] | (fill[1] << 8) | (fill[2] << 16);
  const pixel = (row: number, column: number) =>
    row === OUTSIDE || column === OUTSIDE ? filler : source.getInt32(row + column, true);

  for (let y = 0, out = 0; y < 4 * height; y += 4) {
    const [top, bottom, above, below] = [rows[y]!, rows[y + 1]!, rows[y + 2]!, rows[y + 3]!];
    for (let x = 0; x < 4 * width; x += 4, out += 4) {
      const topLeft = pixel(top, columns[x]!);
      const topRight = pixel(top, columns[x + 1]!);
      const bottomLeft = pixel(bottom, columns[x]!);
      const bottomRight = pixel(bottom, columns[x + 1]!);
      const left = columns[x + 2]!;
      const right = columns[x + 3]!;
      for (let shift = 0; shift < 24; shift += 8) {
        const upper = (((topLeft >> shift) & 255) * left + ((topRight >> shift) & 255) * right) >> 4;
        const lower = (((bottomLeft >> shift) & 255) * left + ((bottomRight >> shift) & 255) * right) >> 4;
        data[out + (shift >> 3)] = (((above * upper) >> 16) + ((below * lower) >> 16) + 2) >> 2;
      }
    }
  }
}

/** Along one axis, the readable pixels under each result, and the share of it that each covers. */
function coverage(start: number, length: number, count: number, limit: number) {
  const step = length / count;
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [Math.max(start + i * step, 0), Math.min(start + (i + 1) * step, limit)];
    const first = Math.floor(from);
    const shares: number[] = [];
    for (let pixel = first; pixel < to && from < to; pixel++)
      shares.push((Math.min(pixel + 1, to) - Math.max(pixel, from)) / step);
    return { first, shares, inside: Math.max(to - from, 0) / step };
  });
}

function average(picture: Picture, window: Box, result: Picture, fill: Colour, readable: Size): void {
  const [source, { width, height, data }] = [picture.data, result];
  const columns = coverage(window.x, window.width, width, readable.width);
  const from = 4 * Math.max(Math.floor(window.x), 0);
  const to = 4 * Math.min(Math.ceil(window.x + window.width), readable.width);
  const line = new Float32Array(4 * readable.width);
  let out = 0;
  for (const row of coverage(window.y, window.height, height, readable.height)) {
    line.fill(0, from, to);
    for (const [index, share] of row.shares.entries()) {
      const start = 4 * picture.width * (row.first + index);
      for (let i = from; i < to; i += 4) {
        line[i]! += share * source[start + i]!;
        line[i + 1]! += share * source[start + i + 1]!;
        line[i + 2]! += share * source[start + i + 2]!;
      }
    }
    for (const { first, shares, inside } of columns) {
      for (let colour = 0; colour < 3; colour++) {
        let sum = (1 - inside * row.inside) * fill[colour]!;
        for (let i = 0; i < shares.length; i++) sum += shares[i]! * line[4 * (first + i) + colour]!;
        data[out + colour] = sum + 0.5;
      }
      out += 4;
    }
  }
}

/** A window of the picture, at a new size. The window may be fractional, and may reach outside. */
export function crop(picture: Picture, window: Box, { width, height }: Size, cropping: Cropping): Picture {
  const { fill, sampling, readable = picture } = cropping;
  const result = { width, height, data: new Uint8Array(4 * width * height) };
  const shrinks = window.width > width || window.height > height;
  const averages = sampling === "coverage" || (sampling === "area" && shrinks);
  (averages ? average : interpolate)(picture, window, result, fill, readable);
  for (let alpha = 3; alpha < result.data.length; alpha += 4) result.data[alpha] = 255;
  return result;
}

/** Rounded down to whole levels. */
export function meanColour({ width, height, data }: Picture): Colour {
  let [red, green, blue] = [0, 0, 0];
  for (let i = 0; i < data.length; i += 4) {
    red += data[i]!;
    green += data[i + 1]!;
    blue += data[i + 2]!;
  }
  const mean = (sum: number) => Math.floor(sum / (width * height));
  return [mean(red), mean(green), mean(blue)];
}
