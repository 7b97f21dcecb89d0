import type { Size } from "./box.ts";

/** For image folders and sequences that name no rate. */
export const ASSUMED_FPS = 30;

/** Upright RGBA pixels, row by row, with no padding. */
export interface Picture extends Size {
  data: Uint8Array;
}

/** A frame for the window. Most video stays in its own colour planes, which are a third as many bytes to move. */
export interface StagePicture extends Size {
  frame: number;
  /** As WebCodecs names them. */
  format: "I420" | "RGBX";
  matrix: "bt709" | "smpte170m" | "rgb";
  fullRange: boolean;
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
