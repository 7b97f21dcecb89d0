import { setTimeout } from "node:timers/promises";
import { AV_PICTURE_TYPE_B, AV_PICTURE_TYPE_P } from "node-av/constants";
import type { Frame } from "node-av/lib";
import { UserError } from "../../../shared/user-error.ts";
import { share, type Decoded } from "../ffmpeg/decoded.ts";
import type { FirstFrame } from "./first-frame.ts";
import { refuseMissingFrame, type Cursor, type Footage } from "../footage.ts";
import { keyframeBefore, type FrameIndex } from "./frame-index.ts";
import { StreamDecoder } from "../ffmpeg/stream-decoder.ts";

/** While there is no index, frames this far ahead are reached by counting. Further ones wait for it. */
const COUNTING_REACH = 300;
const GIVE_UP_POLL_MS = 20;
/** A seek empties the decoder's threads, which costs about as much as decoding this many packets. */
const SEEK_COST = 4;
/** Some files mark every packet as a keyframe, also those that hold these. */
const PREDICTED = [AV_PICTURE_TYPE_P, AV_PICTURE_TYPE_B];

export interface VideoFile extends Footage {
  readonly path: string;
  readonly first: FirstFrame;
  readonly index: FrameIndex | null;
  /** The picture that opening the file decoded, for the first who asks, and only for a moment. */
  takeFirstPixels(): Frame | undefined;
}

/** Reaches a frame of a file by decoding on from where it is, or from the nearest keyframe before it. */
export class FileCursor implements Cursor {
  private decoder: StreamDecoder | null = null;
  /** The picture last decoded. It also stands in for frames just before it that are too damaged to decode. */
  private held: Frame | null = null;
  private heldFrame = 0;
  /** Frames up to here have been passed or skipped, and cannot be had without a seek. */
  private passed = 0;
  /** The keyframe last sought, until a picture shows that decoding really can begin there; otherwise -1. */
  private unproven = -1;

  constructor(
    private readonly file: VideoFile,
    private readonly threads?: number,
  ) {}

  async decode(frame: number, giveUp = () => false): Promise<Decoded | null> {
    const { file } = this;
    refuseMissingFrame(frame, file, file.exact);
    const pixels = frame === 1 && file.takeFirstPixels();
    if (pixels) return { pixels, turn: file.first.turn };
    while (!file.index && frame > this.heldFrame + COUNTING_REACH) {
      await Promise.race([file.indexed, setTimeout(GIVE_UP_POLL_MS)]);
      if (giveUp()) return null;
    }
    refuseMissingFrame(frame, file, file.exact);
    const decoder = (this.decoder ??= await StreamDecoder.open(file.path, this.threads));
    const keyframes = file.index?.keyframes ?? [];
    const nearest = keyframeBefore(keyframes, frame);
    if (frame <= this.passed || (keyframes[nearest]?.packet ?? 0) > decoder.demuxer.number + SEEK_COST)
      await this.restart(decoder, nearest);

    for (let retreat = 1; this.heldFrame < frame || !this.held;) {
      if (giveUp()) return null;
      const outcome = await this.advance(decoder, frame);
      if (outcome === "false start") {
        await this.restart(decoder, this.unproven - retreat);
        retreat *= 2;
      } else if (outcome === "end") {
        await file.indexed;
        refuseMissingFrame(frame, file);
        if (this.held) break;
        throw new UserError(
          `Frame ${frame} of ${file.path} cannot be decoded. Has the file changed? Open it again.`,
        );
      }
    }
    return share({ pixels: this.held, turn: file.first.turn });
  }

  close(): void {
    this.hold(null, 0);
    this.decoder?.close();
    this.decoder = null;
  }

  private async restart(decoder: StreamDecoder, at: number): Promise<void> {
    const keyframes = this.file.index?.keyframes ?? [];
    this.hold(null, 0);
    // Should the seek fail, the next call has to seek again.
    this.passed = Infinity;
    await decoder.restart(keyframes, at);
    this.passed = (keyframes[at]?.frame ?? 1) - 1;
    this.unproven = keyframes[at]?.packet ? at : -1;
  }

  /** Decodes one more picture on the way to `wanted`. */
  private async advance(decoder: StreamDecoder, wanted: number): Promise<"on" | "false start" | "end"> {
    const { index, first } = this.file;
    // In other codecs, and between fields, a picture marked as unneeded may be needed all the same.
    const maySkip = index && first.codec === "h264" && !first.interlaced;
    const next = await decoder.next((packet) => {
      const frame = index?.frameOfPacket[packet] ?? wanted;
      if (!maySkip || frame >= wanted) return false;
      this.passed = Math.max(this.passed, frame);
      return true;
    });
    const start = index?.keyframes[this.unproven];
    if (!next) return start ? "false start" : "end";

    const { packet, pixels } = next;
    const frame = index ? (index.frameOfPacket[packet] ?? 0) : this.heldFrame + 1;
    // In an open group of pictures, those shown before the keyframe lean on the group before.
    if (frame < (start?.frame ?? 1)) {
      pixels.free();
      return "on";
    }
    if (start && (frame > wanted || (frame === start.frame && PREDICTED.includes(pixels.pictType)))) {
      pixels.free();
      return "false start";
    }
    this.unproven = -1;
    this.passed = Math.max(this.passed, start ? frame - 1 : this.heldFrame);
    this.hold(pixels, frame);
    return "on";
  }

  private hold(pixels: Frame | null, frame: number): void {
    this.held?.free();
    this.held = pixels;
    this.heldFrame = frame;
  }
}
