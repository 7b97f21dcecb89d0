import { UserError } from "../../shared/user-error.ts";
import type { VideoInfo } from "../../shared/video.ts";
import type { Decoded } from "./ffmpeg/decoded.ts";

export interface VideoFacts {
  readonly name: string;
  /** Made from the contents, so it survives moving and copying. */
  readonly fingerprint: string;
  info: VideoInfo;
  /** What the user should know about a video that opened all the same. */
  readonly warning: string | null;
  /** Until this resolves, `info.frames` and `info.fps` may be estimates, and `warning` is not yet known. */
  readonly indexed: Promise<void>;
}

/** A video file or a folder of images. Only its cursors hold decoders. */
export interface Footage extends VideoFacts {
  /** Whether `indexed` has resolved. */
  readonly exact: boolean;
  /** Once indexed, each frame's seconds from the first; null where they are evenly spaced. */
  readonly times: number[] | null;
  /** The frame at which decoding has to begin in order to reach this one. */
  startOf(frame: number): number;
  /** `threads` caps the cores that it decodes on. */
  openCursor(threads?: number): Cursor;
  stopIndexing: () => void;
}

/** A place in the footage, from which the next frames are the cheapest. It takes one call at a time. */
export interface Cursor {
  /** Null only where `giveUp`, which is asked along the way, said so. */
  decode(frame: number, giveUp?: () => boolean): Promise<Decoded | null>;
  close(): void;
}

export function refuseMissingFrame(frame: number, { name, info }: VideoFacts, exact = true): void {
  if (!Number.isInteger(frame) || frame < 1 || (exact && frame > info.frames))
    throw new UserError(`${name} has no frame ${frame}. Its frames are 1 to ${info.frames}.`);
}
