import type { Box, Point } from "../shared/box.ts";
import type { Device } from "../shared/model-info.ts";
import type { Anchor } from "../shared/project/records.ts";

export interface Sighting {
  /** The model's best guess, even where it thinks that the object is not there. */
  box: Box;
  /** 0 to 1. */
  score: number;
  /** False where the object is hidden or gone. */
  found: boolean;
}

/** One object being followed in one direction. */
export interface Pursuit {
  /** Frames come one after another, forward or backward, from the one beside the start. */
  step(frame: number): Promise<Sighting>;
}

/** A single-object model made ready for one video. It can follow many objects at once. */
export interface Follower {
  device: Device;
  /** `memories` are other keyframes of the same object, for models that can use them. */
  begin(start: Anchor, memories: readonly Anchor[]): Promise<Pursuit>;
  /** A tight box on the object at a point or in a loose box, for models that can; null where there is none. */
  outline?(frame: number, hint: Point | Box): Promise<Box | null>;
  close(): Promise<void>;
}
