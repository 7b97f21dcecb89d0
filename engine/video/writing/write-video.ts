import { setImmediate } from "node:timers/promises";
import {
  AV_CODEC_FLAG_GLOBAL_HEADER,
  AV_PIX_FMT_RGBA,
  AV_PIX_FMT_YUV420P,
  AVCOL_RANGE_MPEG,
  AVCOL_SPC_BT709,
  AVFMT_GLOBALHEADER,
  type FFEncoderCodec,
} from "node-av/constants";
import { Codec, FormatContext, Frame, Rational, type CodecContext } from "node-av/lib";
import type { Picture } from "../../../shared/video.ts";
import { Converter, type Output } from "../ffmpeg/converter.ts";
import { NO_TURN, share } from "../ffmpeg/decoded.ts";
import { check, newPacket, openCodec, type Options } from "../ffmpeg/native.ts";

export interface Encoding {
  codec: string;
  /** Where the pictures are not RGBA, but as the converter gives this format. */
  input?: "yuv420p";
  output: Output;
  fps: number;
  /** Where the path's extension does not name it. */
  container?: string;
  /** The encoder's own, by FFmpeg's names. */
  options: Options;
}

/** Encodes pictures of one size, in the container that the path's extension names. Each is copied at once. */
export async function writeVideo(
  path: string,
  pictures: Iterable<Picture> | AsyncIterable<Picture>,
  encoding: Encoding,
): Promise<void> {
  const file = new FormatContext();
  check(file.allocOutputContext2(null, encoding.container ?? null, `file:${path}`), `Writing ${path}`);
  const stream = file.newStream();
  // 29.97 is 30000/1001.
  const ticks = Number.isInteger(encoding.fps) ? 1 : 1001;
  const timeBase = new Rational(ticks, Math.max(1, Math.round(encoding.fps * ticks)));
  const converter = new Converter();
  const packet = newPacket();
  let encoder: CodecContext | undefined;

  async function begin({ width, height, format, colorSpace, colorRange }: Frame): Promise<CodecContext> {
    const codec = Codec.findEncoderByName(encoding.codec as FFEncoderCodec);
    const opened = openCodec(codec, encoding.options, (context) => {
      const framerate = new Rational(timeBase.den, timeBase.num);
      Object.assign(context, {
        width,
        height,
        pixelFormat: format,
        colorSpace,
        colorRange,
        timeBase,
        framerate,
      });
      if ((file.oformat?.flags ?? 0) & AVFMT_GLOBALHEADER) context.setFlags(AV_CODEC_FLAG_GLOBAL_HEADER);
    });
    stream.codecpar.fromContext(opened);
    stream.timeBase = timeBase;
    check(await file.openOutput(), `Writing ${path}`);
    check(await file.writeHeader(), `Writing ${path}`);
    return opened;
  }

  /** Null ends the video. */
  async function encode(context: CodecContext, pixels: Frame | null): Promise<void> {
    check(await context.sendFrame(pixels), "Encoding a frame");
    while (context.receivePacketSync(packet) >= 0) {
      packet.duration = 1n;
      packet.rescaleTs(timeBase, stream.timeBase);
      check(file.interleavedWriteFrameSync(packet), `Writing ${path}`);
    }
  }

  async function add(source: Frame, pts: bigint): Promise<void> {
    const pixels = await converter.convert({ pixels: source, turn: NO_TURN }, source, encoding.output);
    source.free();
    pixels.pts = pts;
    encoder ??= await begin(pixels);
    await encode(encoder, pixels).finally(() => pixels.free());
  }

  let adding = Promise.resolve();
  try {
    let pts = 0n;
    // The next picture is made while this one is encoded.
    for await (const picture of pictures) {
      const source = copyToFrame(picture, encoding.input);
      await adding;
      adding = add(source, pts++);
      await Promise.race([adding, setImmediate()]);
    }
    await adding;
    if (encoder) await encode(encoder, null);
    check(await file.writeTrailer(), `Writing ${path}`);
  } finally {
    await adding.catch(() => undefined);
    await file.closeOutput();
    file.freeContext();
    encoder?.freeContext();
    packet.free();
    await converter.close();
  }
}

function copyToFrame({ width, height, data }: Picture, input: Encoding["input"]): Frame {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  // This only points at the bytes. Making a second hold on it writable is what copies them.
  const view = Frame.fromVideoBuffer(bytes, {
    width,
    height,
    format: input ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_RGBA,
  });
  if (input) Object.assign(view, { colorSpace: AVCOL_SPC_BT709, colorRange: AVCOL_RANGE_MPEG });
  const { pixels } = share({ pixels: view, turn: NO_TURN });
  check(pixels.makeWritable(), "Copying a frame");
  view.free();
  return pixels;
}
