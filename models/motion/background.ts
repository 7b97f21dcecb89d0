import { median } from "../../shared/linking/statistics.ts";
import type { Picture } from "../../shared/video.ts";
import type { Blob } from "./blob.ts";
import { exposedLike } from "./exposure.ts";
import { findForeground, type Background } from "./foreground.ts";

/** Smaller differences, in grey levels, are compression artefacts however still the scene. */
const LEAST_THRESHOLD = 6;
/** In median deviations. Higher ignores more leaves and ripples, and loses fainter objects. */
const NOISE_MARGIN = 6;
/** A blob with an outline this many times sharper in the background is a hole that an object left. */
const GHOST_OUTLINE = 2;

/** The empty scene, from pictures spread over time. */
export function learnBackground(pictures: Picture[]): Background {
  // The middle brightness, so that a fade or a flash is not the measure of the rest.
  const levels = pictures.map(brightness);
  const reference = pictures[levels.indexOf(median(levels))]!;
  const samples = pictures.map((picture) => exposedLike(picture, reference));
  const background = medianOf(samples);
  for (const sample of samples)
    for (const blob of findForeground(sample, background))
      if (outline(blob, background) > GHOST_OUTLINE * outline(blob, sample)) patch(background, sample, blob);
  return background;
}

function brightness({ width, height, data }: Picture): number {
  const greens = Array.from({ length: 997 }, (_, i) => data[4 * Math.floor((i * width * height) / 997) + 1]!);
  return median(greens);
}

/** The median of each pixel, with a threshold from how much the pixel varies about it. */
function medianOf(samples: Picture[]): Background {
  const { width, height } = samples[0]!;
  const pictures = samples.map(({ data }) => data);
  const data = new Uint8Array(width * height * 4);
  const thresholds = new Uint8Array(width * height);
  const counts = new Uint8Array(256);
  const half = samples.length >> 1;
  for (let at = 0; at < data.length; at++) {
    if ((at & 3) === 3) continue;
    let level = 255;
    for (let i = 0; i < pictures.length; i++) {
      const own = pictures[i]![at]!;
      counts[own]!++;
      if (own < level) level = own;
    }
    for (let seen = counts[level]!; seen <= half;) seen += counts[++level]!;
    let deviation = 0;
    for (let seen = counts[level]!; seen <= half;) {
      deviation++;
      if (level >= deviation) seen += counts[level - deviation]!;
      if (level + deviation < 256) seen += counts[level + deviation]!;
    }
    for (let i = 0; i < pictures.length; i++) counts[pictures[i]![at]!] = 0;
    data[at] = level;
    thresholds[at >> 2] = Math.max(thresholds[at >> 2]!, Math.min(NOISE_MARGIN * deviation, 255));
  }
  const usual = Math.max(median(thresholds.filter((_, at) => at % 61 === 0)), LEAST_THRESHOLD);
  // An object that often stands on a pixel looks like noise there, and must still be seen.
  const most = Math.min(3 * usual, 255);
  return { width, height, data, thresholds: thresholds.map((own) => Math.min(Math.max(own, usual), most)) };
}

/**
 * How sharply the picture changes across the blob's border. An animal that rests for most of the video is in
 * the median, and once it has left, the outline is in the background and not in the frame.
 */
function outline({ pixels }: Blob, { width, data }: Picture): number {
  const inside = new Set(pixels);
  let sum = 0;
  for (const at of pixels)
    for (const step of [1, -1, width, -width]) {
      if (inside.has(at + step)) continue;
      const [inner, outer] = [4 * (at - step), 4 * (at + 2 * step)];
      for (let colour = 0; colour < 3; colour++)
        sum += Math.abs(data[inner + colour]! - data[outer + colour]!) || 0;
    }
  return sum;
}

function patch({ width, data }: Picture, from: Picture, { pixels }: Blob): void {
  const RIM = 3;
  for (const at of pixels)
    for (let row = -RIM; row <= RIM; row++) {
      const start = 4 * (at + row * width - RIM);
      if (start >= 0 && start < data.length)
        data.set(from.data.subarray(start, start + 4 * (2 * RIM + 1)), start);
    }
}
