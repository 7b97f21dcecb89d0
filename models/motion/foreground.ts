import type { Picture } from "../../shared/video.ts";
import { blobOf, takeGroup, type Blob } from "./blob.ts";
import { exposureTables, type ExposureTables } from "./exposure.ts";

/** The empty scene. */
export interface Background extends Picture {
  /** For each pixel, the greatest difference that may be noise, in grey levels. */
  thresholds: Uint8Array;
}

/** Shares of a region's peak difference, below which a pixel may be a shadow, a halo, or nothing. */
const DEEPEST_SHADOW = 0.5;
const BRIGHTEST_HALO = 0.2;
const FAINTEST_LIMB = 0.08;
/** A limb ends within this many pixels on both sides. */
const LIMB_RADIUS = 3;
const FEWEST_PIXELS = 8;

/** What differs from the background, without its shadows and the halo that compression gives it. */
export function findForeground(picture: Picture, background: Background): Blob[] {
  const { width, thresholds } = background;
  const tables = exposureTables(picture, background);
  const { levels, mask } = compare(picture, background, tables);
  const isRidge = (at: number, step: number) =>
    2 * Math.max(levels[at - step] ?? 0, levels[at + step] ?? 0) < levels[at]!;

  const across = [1, width, width + 1, width - 1].map((step) => LIMB_RADIUS * step);

  const blobs: Blob[] = [];
  for (let seed = mask.indexOf(1); seed >= 0; seed = mask.indexOf(1, seed)) {
    const region = takeGroup(mask, seed, width);
    if (region.length < FEWEST_PIXELS) continue;
    const peak = peakOf(region, levels);
    if (peak < 2 * thresholds[seed]!) continue;
    // Tails and legs are as faint as shadows, but thin.
    const solid = region.filter(
      (at) =>
        levels[at]! >= DEEPEST_SHADOW * peak ||
        (levels[at]! >= BRIGHTEST_HALO * peak && !isShadowy(at, picture, background, tables)) ||
        (levels[at]! >= FAINTEST_LIMB * peak && across.some((step) => isRidge(at, step))),
    );
    for (const at of solid) mask[at] = 1;
    for (const at of solid) {
      if (!mask[at]) continue;
      const pixels = takeGroup(mask, at, width);
      if (pixels.length >= FEWEST_PIXELS) blobs.push(blobOf(pixels, peakOf(pixels, levels), width));
    }
  }
  return blobs;
}

/** A mask of the pixels that differ by more than their threshold, and their greatest difference in any colour. */
function compare(
  { data }: Picture,
  { data: empty, thresholds }: Background,
  [reds, greens, blues]: ExposureTables,
) {
  const count = thresholds.length;
  const levels = new Uint8Array(count);
  const mask = new Uint8Array(count);
  for (let pixel = 0, at = 0; pixel < count; pixel++, at += 4) {
    const red = reds[data[at]!]! - empty[at]!;
    const green = greens[data[at + 1]!]! - empty[at + 1]!;
    const blue = blues[data[at + 2]!]! - empty[at + 2]!;
    const threshold = thresholds[pixel]!;
    // Noise makes the branches in abs and max unpredictable, so the usual case is settled without them.
    const limit = threshold * threshold;
    if (((limit - red * red) | (limit - green * green) | (limit - blue * blue)) >= 0) continue;
    levels[pixel] = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
    mask[pixel] = 1;
  }
  return { levels, mask };
}

/** A shadow dims all three colours alike, and leaves at least half the light. */
function isShadowy(pixel: number, picture: Picture, background: Picture, tables: ExposureTables): boolean {
  const light = (colour: 0 | 1 | 2) =>
    (tables[colour][picture.data[4 * pixel + colour]!]! + 8) / (background.data[4 * pixel + colour]! + 8);
  const [red, green, blue] = [light(0), light(1), light(2)];
  return green > 0.5 && green < 1 && Math.max(red, green, blue) - Math.min(red, green, blue) < 0.2;
}

/** The difference that a tenth of the pixels reach. */
function peakOf(pixels: number[], levels: Uint8Array): number {
  const counts = new Int32Array(256);
  for (const at of pixels) counts[levels[at]!]!++;
  let level = 255;
  for (let seen = counts[level]!; seen < pixels.length / 10;) seen += counts[--level]!;
  return level;
}
