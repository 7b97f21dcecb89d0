import { createStore } from "zustand";
import type { Box, Point } from "../../shared/box.ts";
import type { Key } from "../../shared/project/records.ts";

/** What the pointer is doing on the stage, in the video's pixels. Nothing here is saved yet. */
export const live = createStore<{
  pointer: Point | null;
  hovered: Key | null;
  /** A box being moved, or with a null track, drawn. */
  box: { track: Key | null; box: Box } | null;
  /** The first of the two clicks that draw a box. */
  corner: Point | null;
  region: { key: Key; points: Point[] } | null;
}>(() => ({ pointer: null, hovered: null, box: null, corner: null, region: null }));
