import type { LinkedBox } from "../detection.ts";
import type { Anchor } from "../project/records.ts";
import type { Stage } from "./whole-boxes.ts";

/** Follow an object from `start` to frame `last`, forward or backward. */
export interface FollowTask {
  /** Tasks with the same number are one track. */
  object: number;
  start: Anchor;
  last: number;
  /** A keyframe at `last`. The object is then followed from both ends. */
  end?: Anchor;
  /** The track's other keyframes. */
  memories: Anchor[];
  /** The video, where boxes are to cover the hidden parts of the object too. */
  wholeIn?: Stage;
}

export interface FollowResult {
  /**
   * In frame order, without the keyframes' own frames. They are `bridged` over a hidden stretch after which
   * the object returns, and there are none after it is lost for good.
   */
  boxes: LinkedBox[];
  /** The worst frame of each stretch where the two directions disagree. */
  doubts: number[];
}
