import { z } from "zod";
import { key, range, type Edit } from "../edits/edit.ts";
import type { Anchor, Key } from "../project/records.ts";
import type { CropRow, Doubt } from "../review/doubt.ts";
import { nothing } from "./call-group.ts";

export const MOST_COMPARED = 64;

export const reviewCalls = {
  /**
   * A video's doubts, most doubtful first. Ask again after each edit; only what it touched is worked out anew.
   * With `wait`, it first goes through the whole video and its pictures.
   */
  doubts: z.object({ video: key, limit: z.int().min(1).default(500), wait: z.boolean().default(false) }),
  /** Stops the work on doubts and pictures, keeping what is done. A `doubts` call that is under way fails. */
  pauseReview: nothing,
  /** The tracks that this one could continue as, or be the continuation of, most likely first. */
  continuations: z.object({ track: key, limit: z.int().min(1).max(50).default(9) }),
  /** How alike the longest tracks in a range look. `track` is always among them. */
  similarity: z.object({
    video: key,
    range: range.optional(),
    track: key.optional(),
    limit: z.int().min(2).max(MOST_COMPARED).default(32),
  }),
};

export interface Looked {
  /** 0 to 1: how much of the video and its pictures has been gone through. Below 1, ask again at once: the call waits for more. */
  looked: number;
  /** Why some pictures could not be read. */
  warning?: string;
}

export interface Queue extends Looked {
  doubts: Doubt[];
  /** Those past the limit included. */
  total: number;
}

export interface Continuation {
  track: Key;
  /** Whether it comes before the asked track or after it. */
  side: "before" | "after";
  /** The first frame of the later of the two. */
  frame: number;
  /** 0 to 1. */
  likelihood: number;
  reason: string;
  row: CropRow;
  edit: Edit;
}

export interface Similarity extends Looked {
  /** In order of their first frame, each with a few clear places. Empty for a sequence without pictures. */
  tracks: { track: Key; places: Anchor[] }[];
  /** 0 to 1, row by row. The diagonal sets a track's first half against its second. */
  cells: number[][];
}

export interface ReviewResults {
  doubts: Queue;
  pauseReview: void;
  continuations: Looked & { candidates: Continuation[] };
  similarity: Similarity;
}
