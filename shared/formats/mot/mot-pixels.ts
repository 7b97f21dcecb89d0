/** MOT counts pixels from 1, and a box counts them from 0. */
export const fromMotPixel = (pixel: number): number => pixel - 1;

/** The number that `fromMotPixel` was given. Adding 1 is not enough: 0.1 - 1 + 1 is 0.09999999999999998. */
export function toMotPixel(position: number): number {
  const pixel = position + 1;
  // From here up the subtraction was exact.
  if (pixel > 0.5) return pixel;
  // So it was for a tracker's 32-bit float, which must not be taken for a long decimal close by.
  const finest = Math.fround(pixel) === pixel ? 1e9 : 1e15;
  for (let scale = 1; scale <= finest; scale *= 10) {
    const short = Math.round(pixel * scale) / scale;
    if (fromMotPixel(short) === position) return short;
  }
  return pixel;
}
