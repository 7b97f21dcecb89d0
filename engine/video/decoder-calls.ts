import type { Box, Size } from "../../shared/box.ts";
import type { Picture, StagePicture, VideoInfo } from "../../shared/video.ts";

export interface Probe {
  name: string;
  fingerprint: string;
  info: VideoInfo;
  warning: string | null;
  /** False while the frames are still being counted: `info` is then an estimate, and `warning` unknown. */
  exact: boolean;
}

export type ImageKind = "png" | "jpg";

export type Place = Box & { frame: number };

/** The images to make of one frame. Each path ends in `.png` or `.jpg`; `part` lies inside the picture. */
export interface Shot {
  frame: number;
  images: { path: string; part?: Box }[];
}

/** A frame of a film, with the boxes to draw on it. */
export interface MarkedFrame {
  frame: number;
  boxes: (Box & { id: number; ignore: boolean })[];
}

/** What the decoder process answers. */
export interface DecoderCalls {
  /** With `exact`, waits until the frames are counted. Without `cacheIndex`, leaves nothing on disk. */
  probe(path: string, options: { exact: boolean; cacheIndex: boolean }): Promise<Probe>;
  /** No larger than `fit`, and never enlarged. Null where a later request came before the frame was decoded. */
  picture(path: string, frame: number, fit: Size): Promise<StagePicture | null>;
  /** Each box letterboxed into `size`, on a transparent ground. Null where a later request overtook this one. */
  crops(path: string, places: Place[], size: Size): Promise<Picture[] | null>;
  /** Each frame's seconds from the first; null where they are evenly spaced. */
  times(path: string): Promise<number[] | null>;
  /** These two fetch their frames with `next`, so that no list as long as the video is ever made. */
  writeImages(job: number, path: string): Promise<void>;
  writeFilm(job: number, path: string, film: string, fps: number): Promise<void>;
  cancel(job: number): void;
  writeSample(folder: string): Promise<{ video: string; groundTruth: string }>;
}

/** What it asks of the engine along the way. */
export interface DecoderQuestions {
  /** A job's next frames; none at its end. */
  next(job: number): (Shot | MarkedFrame)[];
}
