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

/** What the decoder process answers. */
export interface DecoderCalls {
  /** With `exact`, waits until the frames are counted. Without `cacheIndex`, leaves nothing on disk. */
  probe(path: string, options: { exact: boolean; cacheIndex: boolean }): Promise<Probe>;
  /** No larger than `fit`, and never enlarged. Null where a later request came before the frame was decoded. */
  picture(path: string, frame: number, fit: Size): Promise<StagePicture | null>;
  /** Each box letterboxed into `size`, on a transparent ground. Null where a later request overtook this one. */
  crops(path: string, places: Place[], size: Size): Promise<Picture[] | null>;
  writeFrames(job: number, path: string, frames: number[], folder: string, image: ImageKind): Promise<void>;
  cancel(job: number): void;
  writeSample(folder: string): Promise<{ video: string; groundTruth: string }>;
}

/** What it reports along the way. */
export interface DecoderEvents {
  progress(job: number, done: number): void;
}
