import type { Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { exposureTables, type Background } from "./background.ts";

/** Touching pixels that differ from the background. */
export interface Blob extends Box {
  pixels: number[];
  /** The mean difference, in grey levels. */
  contrast: number;
}

/** How far each pixel is from the background, in grey levels. What may be a shadow counts for less. */
export function difference(picture: Picture, background: Background): Uint8Array {
  const [reds, greens, blues] = exposureTables(picture, background) as [
    Uint8ClampedArray,
    Uint8ClampedArray,
    Uint8ClampedArray,
  ];
  const { data } = picture;
  const empty = background.data;
  const levels = new Uint8Array(data.length / 4);
  for (let at = 0; at < data.length; at += 4) {
    const red = reds[data[at]!]! - empty[at]!;
    const green = greens[data[at + 1]!]! - empty[at + 1]!;
    const blue = blues[data[at + 2]!]! - empty[at + 2]!;
    levels[at >> 2] = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
  }
  return levels;
}

export function blobOf(pixels: number[], levels: Uint8Array, width: number): Blob {
  let [left, right, first, last, sum] = [Infinity, 0, Infinity, 0, 0];
  for (const at of pixels) {
    left = Math.min(left, at % width);
    right = Math.max(right, at % width);
    first = Math.min(first, at);
    last = Math.max(last, at);
    sum += levels[at]!;
  }
  const y = Math.floor(first / width);
  return {
    x: left,
    y,
    width: right - left + 1,
    height: Math.floor(last / width) - y + 1,
    pixels,
    contrast: sum / pixels.length,
  };
}

export function findBlobs(levels: Uint8Array, { width, height, thresholds }: Background): Blob[] {
  const open = levels.map((level, at) => (level > thresholds[at]! ? 1 : 0));
  const blobs: Blob[] = [];
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed)) {
    const pixels = [seed];
    open[seed] = 0;
    for (const at of pixels) {
      const x = at % width;
      for (const next of [x > 0 ? at - 1 : at, x < width - 1 ? at + 1 : at, at - width, at + width])
        if (next >= 0 && next < width * height && open[next]) {
          open[next] = 0;
          pixels.push(next);
        }
    }
    if (pixels.length >= 9) blobs.push(blobOf(pixels, levels, width));
  }
  return blobs;
}
