import type { Box } from "../../shared/box.ts";
import { COLOUR_MIXES } from "../../shared/linking/appearance.ts";
import { quantile } from "../../shared/linking/statistics.ts";
import type { Picture } from "../../shared/video.ts";

/** Pixels that differ from the background, and the box around them. */
export interface Blob extends Box {
  /** Each is y × the picture's width + x. */
  pixels: number[];
  /** How far its plainest part stands out, in grey levels. */
  contrast: number;
}

export function blobOf(pixels: number[], contrast: number, pictureWidth: number): Blob {
  let [left, right, first, last] = [Infinity, 0, Infinity, 0];
  for (const at of pixels) {
    const x = at % pictureWidth;
    left = Math.min(left, x);
    right = Math.max(right, x);
    first = Math.min(first, at);
    last = Math.max(last, at);
  }
  const y = Math.floor(first / pictureWidth);
  const height = Math.floor(last / pictureWidth) - y + 1;
  return { x: left, y, width: right - left + 1, height, pixels, contrast };
}

/** The group of touching pixels around `seed` that are set in the mask. They are cleared. */
export function takeGroup(mask: Uint8Array, seed: number, width: number): number[] {
  const pixels: number[] = [];
  function take(at: number): void {
    if (at < 0 || at >= mask.length || !mask[at]) return;
    mask[at] = 0;
    pixels.push(at);
  }
  take(seed);
  for (let i = 0; i < pixels.length; i++) {
    const at = pixels[i]!;
    const x = at % width;
    if (x > 0) take(at - 1);
    if (x < width - 1) take(at + 1);
    take(at - width);
    take(at + width);
  }
  return pixels;
}

/** Quartiles of brightness and of two colour differences: an appearance that stays the same as an animal turns. */
export function coloursOf(pixels: number[], { data }: Picture): number[] {
  const every = Math.ceil(pixels.length / 150);
  const sampled = pixels.filter((_, index) => index % every === 0);
  return COLOUR_MIXES.flatMap(([red, green, blue]) => {
    const values = sampled.map(
      (at) => red * data[4 * at]! + green * data[4 * at + 1]! + blue * data[4 * at + 2]!,
    );
    return [0.25, 0.5, 0.75].map((share) => Math.round(quantile(values, share)));
  });
}
