import type { Preset } from "../model-info.ts";
import type { Range } from "../range.ts";

const RATES: Record<Preset, number> = { fast: 5, balanced: 6, best: 15 };

/** Frames a second that a neural detector looks at. More follows faster objects, and takes longer. */
export const detectionRate = (preset: Preset): number => RATES[preset];

/** The range's ends, and the frames between them on a grid that every range of the video shares. */
export function framesToDetect({ first, last }: Range, fps: number, framesPerSecond: number): number[] {
  const stride = Math.max(1, Math.round(fps / framesPerSecond));
  const frames: number[] = [];
  for (let frame = first; frame <= last; frame++)
    if (frame === first || frame === last || (frame - 1) % stride === 0) frames.push(frame);
  return frames;
}
