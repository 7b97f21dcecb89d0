import type { Box, Point } from "./box.ts";

/** The offline linker sees the whole range. The online one is the tracker of FairMOT's and CSTrack's authors. */
export const LINKERS = ["offline", "online"] as const;
export type LinkerName = (typeof LINKERS)[number];

export interface Detection extends Box {
  /** 0 to 1, calibrated so that 0.5 means about the same from every model. */
  score: number;
  /** The class's name, such as "person". */
  label: string;
  /** Its colours in grey levels, where the picture was seen. Those of one video all have the same layout. */
  appearance?: number[];
  /** From a network that tells objects apart. It has unit length. */
  embedding?: Float32Array;
}

/** What a detector found in a frame that it looked at; an empty list says that nothing is there. */
export interface DetectedFrame {
  frame: number;
  detections: Detection[];
  /** How far the scene moved since the frame looked at before, in pixels. Absent where that is not known. */
  shift?: Point;
  /** True where a new scene begins, which no track enters. */
  cut?: boolean;
}

export interface LinkedBox extends Box {
  frame: number;
  score: number;
  /** True where the object was missed and the box only bridges the gap. */
  bridged: boolean;
}

/** One object as the linker sees it: a box for each frame that it is in, in frame order. */
export interface LinkedTrack {
  label: string;
  boxes: LinkedBox[];
}
