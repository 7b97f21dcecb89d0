import { area, type Size } from "../../shared/box.ts";

/** The side of a cell of the features, in the network's pixels. */
export const STRIDE = 8;
/** How many channels each of the trunk's three scales gives, in the order in which they are joined. */
export const SCALES = [64, 128, 256];
export const CHANNELS = SCALES.reduce((sum, channels) => sum + channels);

/** The trunk's widest stride. */
const SIDE_STEP = 16;

/** The nearest side that the trunk takes. */
export const fittingSide = (side: number): number => SIDE_STEP * Math.max(Math.round(side / SIDE_STEP), 2);

/** The size at which a model sees a video. A smaller copy of a video so shows its objects at the same size. */
export function inputSize(video: Size, pixels: number): Size {
  const scale = Math.sqrt(pixels / area(video));
  return { width: fittingSide(video.width * scale), height: fittingSide(video.height * scale) };
}
