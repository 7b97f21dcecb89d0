import type { Box, Size } from "../box.ts";
import type { Picture } from "../video.ts";

/** The weights of red, green and blue in brightness and in two colour differences. */
export const COLOUR_MIXES = [
  [1 / 3, 1 / 3, 1 / 3],
  [1, 0, -1],
  [1, -2, 1],
] as const;

const BANDS = 4;
const SAMPLES = 6;

/** Brightness and two colour differences of bands down the middle of a box, which is in the pixels of `video`. */
export function appearanceOf(box: Box, picture: Picture, video: Size): number[] {
  const pixel = (at: number, side: "width" | "height") =>
    Math.min(Math.max(Math.floor((at * picture[side]) / video[side]), 0), picture[side] - 1);
  const colours: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let [red, green, blue] = [0, 0, 0];
    for (let row = 0.5; row < SAMPLES; row++) {
      const y = pixel(box.y + box.height * (0.1 + (0.8 * (band + row / SAMPLES)) / BANDS), "height");
      for (let column = 0.5; column < SAMPLES; column++) {
        const at =
          4 * (y * picture.width + pixel(box.x + box.width * (0.3 + (0.4 * column) / SAMPLES), "width"));
        red += picture.data[at]!;
        green += picture.data[at + 1]!;
        blue += picture.data[at + 2]!;
      }
    }
    for (const mix of COLOUR_MIXES) colours.push(mix[0] * red + mix[1] * green + mix[2] * blue);
  }
  return colours.map((sum) => Math.round(sum / SAMPLES ** 2));
}
