import { median } from "../../shared/linking/statistics.ts";
import type { Picture } from "../../shared/video.ts";

const SAMPLED_PIXELS = 1000;
/** Darker levels are mostly noise, and say nothing of the light. */
const DARKEST = 16;

export type ExposureTables = [red: Uint8ClampedArray, green: Uint8ClampedArray, blue: Uint8ClampedArray];

/** For each colour, the levels of `picture` as they would be under the exposure of `reference`. */
export function exposureTables(picture: Picture, reference: Picture): ExposureTables {
  const stride = 4 * (2 * Math.floor((picture.width * picture.height) / SAMPLED_PIXELS / 2) + 1);
  function table(colour: number): Uint8ClampedArray {
    const ratios: number[] = [];
    for (let at = colour; at < picture.data.length; at += stride) {
      const [level, wanted] = [picture.data[at]!, reference.data[at]!];
      if (level > DARKEST && wanted > DARKEST) ratios.push(wanted / level);
    }
    const gain = median(ratios) || 1;
    return new Uint8ClampedArray(256).map((_, level) => level * gain);
  }
  return [table(0), table(1), table(2)];
}

export function exposedLike(picture: Picture, reference: Picture): Picture {
  const data = new Uint8Array(picture.data.length);
  exposureTables(picture, reference).forEach((table, colour) => {
    for (let at = colour; at < data.length; at += 4) data[at] = table[picture.data[at]!]!;
  });
  return { ...picture, data };
}
