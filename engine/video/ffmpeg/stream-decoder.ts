import { availableParallelism } from "node:os";
import { AVERROR_EAGAIN, AVERROR_EOF } from "node-av/constants";
import { avGetCodecName, Codec, type CodecContext, type Frame } from "node-av/lib";
import { UserError } from "../../../shared/user-error.ts";
import { Demuxer } from "./demuxer.ts";
import type { Keyframe } from "../file/frame-index.ts";
import { newFrame, openCodec } from "./native.ts";

/** Each thread holds pictures of its own, and past this many a jump gets no quicker. */
const MOST_THREADS = 8;
/** A decoder that is being emptied reports one error for each damaged packet that it still holds. */
const MOST_ERRORS_AT_END = 64;

export interface PacketFrame {
  /** The number of the packet that held this picture. */
  packet: number;
  pixels: Frame;
}

/**
 * Decodes a file's pictures in the order in which they are presented. A packet's number stands in for its
 * timestamp, which may be missing, repeated or wrong, and the codec carries it over to the picture.
 */
export class StreamDecoder {
  private codec: CodecContext;
  /** Whether the demuxer's packet has yet to be sent. */
  private pending = false;
  private ended = false;
  private skipping = false;
  private lastPacket = -1;

  private constructor(
    private readonly path: string,
    public demuxer: Demuxer,
    private readonly threads: number,
  ) {
    this.codec = this.openCodec();
  }

  static async open(path: string, threads = Math.min(availableParallelism() + 1, MOST_THREADS)) {
    const demuxer = await Demuxer.open(path);
    try {
      return new StreamDecoder(path, demuxer, threads);
    } catch (cause) {
      const codec = avGetCodecName(demuxer.stream.codecpar.codecId);
      demuxer.close();
      throw new UserError(
        `${path} cannot be decoded (its codec: ${codec}). Convert it to H.264 and open that.`,
        {
          cause,
        },
      );
    }
  }

  /**
   * The next picture, or null at the end. Damaged packets give none, and nor do those that `isUnwanted`
   * names, unless other pictures depend on them.
   */
  async next(isUnwanted?: (packet: number) => boolean): Promise<PacketFrame | null> {
    const pixels = newFrame();
    for (let errors = 0; errors < MOST_ERRORS_AT_END;) {
      // Sending does the work, so receiving waits only once there is nothing left to send.
      const code = this.ended ? await this.codec.receiveFrame(pixels) : this.codec.receiveFrameSync(pixels);
      if (code === AVERROR_EOF) break;
      if (code >= 0) {
        const packet = Number(pixels.pts);
        if (packet < 0 || packet === this.lastPacket) continue;
        this.lastPacket = packet;
        return { packet, pixels };
      }
      if (this.ended) errors++;
      else await this.send(isUnwanted);
    }
    pixels.free();
    return null;
  }

  /** Goes on from `keyframes[at]`, or from the start of the file where there is no such keyframe. */
  async restart(keyframes: Keyframe[], at: number): Promise<void> {
    this.ended = false;
    this.lastPacket = -1;
    this.pending = true;
    const target = keyframes[at];
    for (const from of [target, keyframes[at - 1], keyframes[at - 8]])
      if (target && from && (await this.demuxer.seek(from, target))) return this.codec.flushBuffers();

    const demuxer = await Demuxer.open(this.path);
    this.close();
    this.demuxer = demuxer;
    this.codec = this.openCodec();
    this.skipping = false;
    do this.pending = demuxer.read();
    while (this.pending && demuxer.number < (target?.packet ?? 0));
  }

  close(): void {
    this.codec.freeContext();
    this.demuxer.close();
  }

  private async send(isUnwanted?: (packet: number) => boolean): Promise<void> {
    if (!this.pending && !this.demuxer.read()) {
      this.ended = (await this.codec.sendPacket(null)) !== AVERROR_EAGAIN;
      return;
    }
    const { packet, number } = this.demuxer;
    packet.pts = packet.dts = BigInt(number);
    const skipping = isUnwanted?.(number) ?? false;
    if (skipping !== this.skipping) this.codec.setOption("skip_frame", skipping ? "noref" : "default");
    this.skipping = skipping;
    this.pending = (await this.codec.sendPacket(packet)) === AVERROR_EAGAIN;
  }

  private openCodec(): CodecContext {
    this.demuxer.ignoreOtherStreams();
    const { codecpar } = this.demuxer.stream;
    return openCodec(Codec.findDecoder(codecpar.codecId), { threads: this.threads }, (context) =>
      context.parametersToContext(codecpar),
    );
  }
}
