import type { Box } from "./box.ts";

export interface Detection extends Box {
  /** 0 to 1, calibrated so that 0.5 means about the same from every model. */
  score: number;
  /** The class's name, such as "person". */
  label: string;
}

/** What a detector found in a frame that it looked at; an empty list says that nothing is there. */
export interface DetectedFrame {
  frame: number;
  detections: Detection[];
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
