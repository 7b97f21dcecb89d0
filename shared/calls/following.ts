import { z } from "zod";
import type { Box } from "../box.ts";
import type { Followed } from "../edits/by-model/apply-follow.ts";
import { box, followOrder, frame, key, point } from "../edits/edit.ts";
import { modelChoice, type Report } from "./call-group.ts";

export const followingCalls = {
  /** Resolves as `autoTrack` does. From inside a gap, it fills the gap from both sides. */
  follow: followOrder.extend(modelChoice),
  /** Downloads and loads the model that `outline` needs. */
  prepareOutline: z.object({ video: key }),
  /** A tight box on the object at a point or in a loose box; null where there is none. */
  outline: z.object({ video: key, frame, hint: box.or(point) }),
};

export type FollowReport = Report & Omit<Followed, "isComplete">;

export interface FollowingResults {
  follow: FollowReport;
  prepareOutline: void;
  outline: Box | null;
}
