import type { Size } from "./box.ts";

/** Upright RGBA pixels, row by row, with no padding. */
export interface Picture extends Size {
  data: Uint8Array;
}

/** The size is that of the upright picture, in stored pixels. */
export interface VideoInfo extends Size {
  frames: number;
  /** Mean frames a second. It scales durations, and never locates a frame. */
  fps: number;
  /** A stored pixel's width over its height. Only the view is stretched by it. */
  pixelAspect: number;
}

/** Where models get their pictures. */
export interface FrameSource {
  info: VideoInfo;
  /** The Nth presented frame, from 1, scaled to `size` if one is given. */
  read(frame: number, size?: Size): Promise<Picture>;
}
