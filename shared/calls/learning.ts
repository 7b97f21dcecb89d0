import { z } from "zod";
import { key, range, type EditOf } from "../edits/edit.ts";
import { ARCHITECTURES, USUAL_ARCHITECTURE } from "../learning/architectures.ts";
import type { DetectionScore } from "../learning/score-detections.ts";
import type { Suggestion } from "../learning/suggest-frames.ts";
import { nothing, type Report } from "./call-group.ts";

/** It becomes an argument of `--model`, where a slash would make it a path. */
export const MODEL_NAME = /^(?=.*[\p{L}\p{N}])[^/\\\p{C}-][^/\\\p{C}]{0,47}$/u;
export const MODEL_NAME_RULE =
  "A name has up to 48 characters, with a letter or digit, no slash, and no dash in front.";

export const learningCalls = {
  /** Resolves once the model is installed. Cancelling fails it, and leaves any model of that name as it was. */
  learn: z.object({
    name: z.string().trim().regex(MODEL_NAME, MODEL_NAME_RULE),
    architecture: z.enum(ARCHITECTURES).default(USUAL_ARCHITECTURE),
    /** Every video with pictures where absent. */
    videos: z.array(key).min(1).optional(),
    /** Those that are marked complete where absent. */
    frames: z.array(range).min(1).optional(),
  }),
  learningCurve: nothing,
  /** `labelled` counts as complete, beside the frames that are marked so. */
  suggestFrames: z.object({ video: key, labelled: z.array(range).optional() }),
  /** The edit that gives boxes drawn in separate frames the IDs of the tracks that run into them. */
  proposeJoins: z.object({ video: key }),
};

/** How the project's running or latest learning went. */
export interface LearningCurve {
  /** One for each step so far. */
  losses: number[];
  steps: number;
  /** How a frame scored while it was left out. Null before that, and where there is only one frame. */
  leftOut: (DetectionScore & { video: number; frame: number; step: number }) | null;
}

export interface LearningResults {
  learn: Report & { model: string; path: string };
  learningCurve: LearningCurve | null;
  suggestFrames: Suggestion[];
  proposeJoins: EditOf<"relink">;
}
