import {
  AV_DISPOSITION_ATTACHED_PIC,
  AV_NOPTS_VALUE,
  AVDISCARD_ALL,
  AVERROR_EOF,
  AVFMT_NOTIMESTAMPS,
  AVFMT_TS_DISCONT,
  AVMEDIA_TYPE_AUDIO,
  AVMEDIA_TYPE_VIDEO,
  AVSEEK_FLAG_BACKWARD,
  AVSEEK_FLAG_BYTE,
} from "node-av/constants";
import {
  avGetCodecName,
  Dictionary,
  FormatContext,
  InputFormat,
  type Packet,
  type Rational,
  type Stream,
} from "node-av/lib";
import { UserError } from "../../../shared/user-error.ts";
import type { Keyframe } from "../file/frame-index.ts";
import { newPacket } from "./native.ts";

/** FFmpeg can draw a text file as a scrolling terminal. */
const TEXT_CODECS = ["ansi", "bintext", "xbin", "idf"];

export const timeOf = (stamp: bigint): number => (stamp === AV_NOPTS_VALUE ? NaN : Number(stamp));

export const ratio = ({ num, den }: Rational): number => (num > 0 && den > 0 ? num / den : 0);

export const notAVideo = (path: string) =>
  new UserError(
    `${path} is not a video that can be read. Choose a video file or a folder of images; ` +
      `if this is one, it is damaged or was not copied to its end.`,
  );

/** Reads the packets of a file's main video stream, and counts them from 0 in stored order. */
export class Demuxer {
  /** The packet last read. */
  readonly packet = newPacket();
  /** The number of the packet last read. */
  number = -1;
  /** Whether reading ended on an error, and not at the end of the file. */
  failed = false;
  readonly format: string;
  private readonly streamIndex: number;

  private constructor(
    readonly context: FormatContext,
    readonly stream: Stream,
  ) {
    this.format = context.iformat?.name ?? "";
    this.streamIndex = stream.index;
  }

  /** `path` is absolute. Whatever characters it holds, it names one local file. */
  static async open(path: string, format: InputFormat | null = null): Promise<Demuxer> {
    const context = new FormatContext();
    const options = Dictionary.fromObject({ protocol_whitelist: "file", pattern_type: "none" });
    try {
      if ((await context.openInput(`file:${path}`, format, options)) < 0) throw notAVideo(path);
      // FFmpeg takes a stream of JPEG images for a pipe, in which it cannot seek.
      if (context.iformat?.name === "jpeg_pipe") {
        context.closeInputSync();
        return await Demuxer.open(path, InputFormat.findInputFormat("mjpeg"));
      }
      if ((await context.findStreamInfo()) < 0) throw notAVideo(path);
      return new Demuxer(context, mainStream(context.streams, path));
    } catch (error) {
      context.closeInputSync();
      throw error;
    }
  }

  ignoreOtherStreams(): void {
    for (const stream of this.context.streams)
      if (stream.index !== this.streamIndex) stream.discard = AVDISCARD_ALL;
  }

  /** Moves on to the next packet; false at the end. */
  read(onOtherStream?: (packet: Packet) => void): boolean {
    for (;;) {
      this.packet.unref();
      const code = this.context.readFrameSync(this.packet);
      if (code < 0) {
        this.failed ||= code !== AVERROR_EOF;
        return false;
      }
      if (this.packet.streamIndex !== this.streamIndex) onOtherStream?.(this.packet);
      else if (this.packet.size > 0) break;
    }
    this.number++;
    return true;
  }

  /**
   * Aims at `from`, then reads on to the packet of `target`; false where that is missed. Demuxers land only
   * roughly where they are sent, so the packet is recognised by its place in the file.
   */
  async seek(from: Keyframe, target: Keyframe): Promise<boolean> {
    const byByte = Boolean((this.context.iformat?.flags ?? 0) & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS));
    const [place, flag] =
      byByte || from.time === null ? [from.position, AVSEEK_FLAG_BYTE] : [from.time, AVSEEK_FLAG_BACKWARD];
    if ((await this.context.seekFrame(this.streamIndex, BigInt(place), flag)) < 0) return false;
    while (this.read()) {
      const position = Number(this.packet.pos);
      if (position > target.position) break;
      if (position === target.position && this.packet.size === target.bytes) {
        this.number = target.packet;
        return true;
      }
    }
    return false;
  }

  close(): void {
    this.packet.free();
    this.context.closeInputSync();
  }
}

/** The largest moving picture: files also carry cover art and previews. */
function mainStream(streams: Stream[], path: string): Stream {
  const pixels = ({ codecpar }: Stream) => codecpar.width * codecpar.height;
  const isStill = (stream: Stream) => Number(stream.nbFrames === 1n);
  const [main] = streams
    .filter((stream) => stream.codecpar.codecType === AVMEDIA_TYPE_VIDEO)
    .filter((stream) => !stream.hasDisposition(AV_DISPOSITION_ATTACHED_PIC))
    .filter((stream) => !TEXT_CODECS.includes(avGetCodecName(stream.codecpar.codecId) ?? ""))
    .sort((a, b) => isStill(a) - isStill(b) || pixels(b) - pixels(a));
  if (main) return main;
  if (streams.some(({ codecpar }) => codecpar.codecType === AVMEDIA_TYPE_AUDIO && codecpar.sampleRate > 0))
    throw new UserError(`${path} has sound but no picture. Choose a video file or a folder of images.`);
  throw notAVideo(path);
}
