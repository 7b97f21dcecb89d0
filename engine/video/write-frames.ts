import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { FF_ENCODER_MJPEG, FF_ENCODER_PNG } from "node-av/constants";
import { Codec, Rational, type CodecContext, type Frame } from "node-av/lib";
import { Converter } from "./converter.ts";
import type { ImageKind } from "./decoder-calls.ts";
import { check, newPacket, openCodec } from "./native.ts";
import type { OpenVideo } from "./open-video.ts";

const KINDS = {
  // Storing each row as its difference from the one above makes the quickest level pack well.
  png: { codec: FF_ENCODER_PNG, output: "rgb24", options: { compression_level: 1, pred: "up" } },
  jpg: { codec: FF_ENCODER_MJPEG, output: "yuvj420p", options: { qmin: 2, qmax: 2, huffman: "default" } },
} as const;

/** Node lends native work four threads in all. */
const MOST_LANES = 4;

/** Writes 000007.png and so on into the folder, reading the frames in the order given. */
export async function writeFrames(
  video: OpenVideo,
  frames: Iterable<number>,
  folder: string,
  image: ImageKind,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const { codec, output, options } = KINDS[image];
  // The lanes draw on one generator, so that when one fails, the others find no more to do.
  const queue = (function* () {
    yield* frames;
  })();
  let done = 0;

  async function lane(): Promise<void> {
    const converter = new Converter();
    let encoder: CodecContext | undefined;
    try {
      for (const frame of queue) {
        signal?.throwIfAborted();
        const decoded = await video.decode(frame);
        const pixels = await converter
          .convert(decoded, video.info, output)
          .finally(() => decoded.pixels.free());
        encoder ??= openCodec(Codec.findEncoderByName(codec), { ...options, threads: 1 }, (context) => {
          const { width, height, format, colorRange } = pixels;
          Object.assign(context, {
            width,
            height,
            pixelFormat: format,
            colorRange,
            timeBase: new Rational(1, 1),
          });
        });
        pixels.pts = BigInt(encoder.frameNumber);
        const file = await encode(encoder, pixels).finally(() => pixels.free());
        await writeFile(join(folder, `${String(frame).padStart(6, "0")}.${image}`), file);
        done++;
        onProgress?.(done);
      }
    } finally {
      encoder?.freeContext();
      await converter.close();
    }
  }

  const lanes = Array.from({ length: Math.min(availableParallelism() + 1, MOST_LANES) }, lane);
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

async function encode(encoder: CodecContext, pixels: Frame): Promise<Buffer> {
  const packet = newPacket();
  try {
    check(await encoder.sendFrame(pixels), "Encoding an image");
    check(encoder.receivePacketSync(packet), "Encoding an image");
    return Buffer.from(packet.data!);
  } finally {
    packet.free();
  }
}
