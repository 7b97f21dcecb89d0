import type { Picture } from "../../shared/video.ts";

/** The empty scene. */
export interface Background extends Picture {
  /** For each pixel, the least difference that is not noise, in grey levels. */
  thresholds: Uint8Array;
}

/** Differences below this many grey levels are compression artefacts, however still the scene. */
const LEAST_THRESHOLD = 10;
/** In median deviations. Higher ignores more leaves and ripples, and loses fainter objects. */
const NOISE_MARGIN = 5;

export const median = (values: ArrayLike<number>): number =>
  Float64Array.from(values).sort()[values.length >> 1] ?? 0;

/** For each colour, the levels of `picture` as they would be under the exposure of `reference`. */
export function exposureTables(picture: Picture, reference: Picture): Uint8ClampedArray[] {
  const stride = 4 * (2 * Math.floor((picture.width * picture.height) / 4000) + 1);
  return [0, 1, 2].map((colour) => {
    const ratios: number[] = [];
    for (let at = colour; at < picture.data.length; at += stride) {
      const [level, wanted] = [picture.data[at]!, reference.data[at]!];
      if (level > 16 && wanted > 16) ratios.push(wanted / level);
    }
    const gain = median(ratios) || 1;
    return new Uint8ClampedArray(256).map((_, level) => level * gain);
  });
}

export function exposedLike(picture: Picture, reference: Picture): Picture {
  const data = new Uint8Array(picture.data.length);
  exposureTables(picture, reference).forEach((table, colour) => {
    for (let at = colour; at < data.length; at += 4) data[at] = table[picture.data[at]!]!;
  });
  return { ...picture, data };
}

/** The median of equally exposed pictures, and how much each pixel varies about it. */
export function medianBackground(samples: Picture[]): Background {
  const { width, height } = samples[0]!;
  const pixels = samples.map(({ data }) => data);
  const data = new Uint8Array(width * height * 4);
  const thresholds = new Uint8Array(width * height);
  const counts = new Uint8Array(256);
  const half = samples.length >> 1;
  for (let at = 0; at < data.length; at++) {
    if ((at & 3) === 3) continue;
    let level = 255;
    for (const sample of pixels) {
      counts[sample[at]!]!++;
      level = Math.min(level, sample[at]!);
    }
    for (let seen = counts[level]!; seen <= half;) seen += counts[++level]!;
    let deviation = 0;
    for (let seen = counts[level]!; seen <= half;) {
      deviation++;
      if (level >= deviation) seen += counts[level - deviation]!;
      if (level + deviation < 256) seen += counts[level + deviation]!;
    }
    for (const sample of pixels) counts[sample[at]!] = 0;
    data[at] = level;
    thresholds[at >> 2] = Math.max(thresholds[at >> 2]!, Math.min(NOISE_MARGIN * deviation, 255));
  }
  const usual = Math.max(median(thresholds.filter((_, at) => at % 61 === 0)), LEAST_THRESHOLD);
  // An object that often stands on a pixel looks like noise there, and must still be seen.
  return {
    width,
    height,
    data,
    thresholds: thresholds.map((own) => Math.min(Math.max(own, usual), 3 * usual)),
  };
}
