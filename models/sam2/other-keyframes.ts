import type { Anchor } from "../../shared/project/records.ts";
import type { KeyframeMemory } from "./keyframe-memory.ts";
import { bestBy } from "./prompted-shapes.ts";

/** So many keyframes are memorised every so many steps. Each takes a frame's work, and each batch a jump back. */
const BATCH = 4;

const cosine = (a: Float32Array, b: Float32Array) =>
  a.reduce((sum, value, i) => sum + value * b[i]!, 0) / (Math.hypot(...a) * Math.hypot(...b) || 1);

export interface Moment {
  frame: number;
  /** Steps taken before this one, and how many of the latest missed the object. */
  steps: number;
  missed: number;
  /** To the object as it was last seen. */
  pointer: Float32Array;
}

/** The keyframes that a frame is compared with, beside the start. */
export type Recall = (moment: Moment) => Promise<KeyframeMemory[]>;

/**
 * Lets every keyframe help at the cost of two: the nearest in time, and the one most like the object now or, while
 * it is missed, each in turn. They are memorised in the order given, from the second step on, so that the first
 * box waits for none.
 */
export function recallFrom(
  keyframes: readonly Anchor[],
  memorise: (keyframe: Anchor) => Promise<KeyframeMemory>,
): Recall {
  const known: (KeyframeMemory & { frame: number })[] = [];
  return async ({ frame, steps, missed, pointer }) => {
    const due = keyframes.slice(known.length, BATCH * Math.ceil(steps / BATCH));
    for (const keyframe of due.sort((a, b) => a.frame - b.frame))
      known.push({ ...(await memorise(keyframe)), frame: keyframe.frame });

    const nearest = bestBy(known, (keyframe) => -Math.abs(keyframe.frame - frame));
    const rest = known.filter((keyframe) => keyframe !== nearest);
    const second = missed
      ? rest[missed % rest.length]
      : bestBy(rest, (keyframe) => cosine(keyframe.pointer, pointer));
    return [nearest, second].filter((keyframe) => keyframe !== undefined);
  };
}
