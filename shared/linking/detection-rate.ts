import type { Preset } from "../model-info.ts";
import type { Range } from "../range.ts";
import { median } from "./statistics.ts";

const RATES: Record<Preset, number> = { fast: 5, balanced: 6, best: 15 };

/**
 * Frames a second that a neural detector looks at. More follows faster objects, and takes longer. Given the
 * video's rate, the lesser presets skip every other frame of any video that is faster than theirs.
 */
export const detectionRate = (preset: Preset, fps = Infinity): number =>
  preset !== "best" && fps > RATES[preset] ? Math.min(RATES[preset], fps / 2) : RATES[preset];

/** How many frames apart the looks are. */
export const strideOf = (fps: number, framesPerSecond: number): number =>
  Math.max(1, Math.round(fps / framesPerSecond));

/** How many frames apart these looks mostly are. */
export const usualStride = (looks: { frame: number }[]): number =>
  median(looks.slice(1).map(({ frame }, index) => frame - looks[index]!.frame)) || 1;

/** The range's ends, and the frames between them on a grid that every range of the video shares. */
export function framesToDetect({ first, last }: Range, fps: number, framesPerSecond: number): number[] {
  const stride = strideOf(fps, framesPerSecond);
  const frames: number[] = [];
  for (let frame = first; frame <= last; frame++)
    if (frame === first || frame === last || (frame - 1) % stride === 0) frames.push(frame);
  return frames;
}
