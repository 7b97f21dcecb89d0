import type { Box, Point } from "../shared/box.ts";
import type { Pursuit, Sighting } from "../shared/following/pursuit.ts";
import type { Device } from "../shared/model-info.ts";
import type { Anchor } from "../shared/project/records.ts";

export type { Pursuit, Sighting };

/** A single-object model made ready for one video. It can follow many objects at once. */
export interface Follower {
  device: Device;
  /** `memories` are other keyframes of the same object, for models that can use them. */
  begin(start: Anchor, memories: readonly Anchor[]): Promise<Pursuit>;
  /** A tight box on the object at a point or in a loose box, for models that can; null where there is none. */
  outline?(frame: number, hint: Point | Box): Promise<Box | null>;
  /** Loads what `outline` needs, which it otherwise does on first use. */
  prepareOutline?(): Promise<unknown>;
  close(): Promise<void>;
}
