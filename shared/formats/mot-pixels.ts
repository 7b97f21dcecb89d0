/** MOT counts pixels from 1, and a box counts them from 0. */
export const fromMotPixel = (pixel: number): number => pixel - 1;

/** The number that `fromMotPixel` was given. Adding 1 is not enough: 0.1 - 1 + 1 is 0.09999999999999998. */
export function toMotPixel(position: number): number {
  const pixel = position + 1;
  // From here up the subtraction was exact.
  if (pixel > 0.5) return pixel;
  for (let scale = 1; scale <= 1e15; scale *= 10) {
    const short = Math.round(pixel * scale) / scale;
    if (fromMotPixel(short) === position) return short;
  }
  return pixel;
}
