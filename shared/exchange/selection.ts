import type { Key } from "../project/records.ts";
import { ALL_FRAMES, type Range } from "../range.ts";

/** The part of a video that is exported. */
export interface Selection {
  /** All of them where absent. */
  labels?: readonly Key[];
  range?: Range;
  /** Keeps the range's first frame and every Nth after it. */
  every?: number;
}

/** The frames that a selection keeps of a video, numbered from 1 again. */
export interface Sampling {
  frames: number;
  fps: number;
  isWhole: boolean;
  sourceOf: (frame: number) => number;
  /** The new numbers of the frames that are kept of a range. It ends before it starts where there are none. */
  within(source: Range): Range;
}

export function sample(
  video: { frames: number; fps: number },
  { range = ALL_FRAMES, every = 1 }: Selection,
): Sampling {
  const frames = Math.max(0, Math.floor((Math.min(range.last, video.frames) - range.first) / every) + 1);
  return {
    frames,
    fps: video.fps / every,
    isWhole: frames === video.frames,
    sourceOf: (frame) => range.first + (frame - 1) * every,
    within: ({ first, last }) => ({
      first: Math.max(1, Math.ceil((first - range.first) / every) + 1),
      last: Math.min(frames, Math.floor((last - range.first) / every) + 1),
    }),
  };
}
