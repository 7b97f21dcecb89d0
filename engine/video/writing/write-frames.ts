import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, extname, join } from "node:path";
import { FF_ENCODER_MJPEG, FF_ENCODER_PNG } from "node-av/constants";
import { Codec, Rational, type CodecContext, type Frame } from "node-av/lib";
import { imageName } from "../extensions.ts";
import { Converter } from "../ffmpeg/converter.ts";
import type { ImageKind, Shot } from "../decoder-calls.ts";
import { check, newPacket, openCodec } from "../ffmpeg/native.ts";
import type { OpenVideo } from "../open-video.ts";

const KINDS = {
  // Storing each row as its difference from the one above makes the quickest level pack well.
  png: { codec: FF_ENCODER_PNG, output: "rgb24", options: { compression_level: 1, pred: "up" } },
  jpg: { codec: FF_ENCODER_MJPEG, output: "yuvj420p", options: { qmin: 2, qmax: 2, huffman: "default" } },
} as const;

/** Node lends native work four threads in all. */
const MOST_LANES = 4;

/** Writes 000007.png and so on into the folder, reading the frames in the order given. */
export function writeFrames(
  video: OpenVideo,
  frames: Iterable<number>,
  folder: string,
  image: ImageKind,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  function* shots() {
    let done = 0;
    for (const frame of frames) {
      signal?.throwIfAborted();
      yield { frame, images: [{ path: join(folder, imageName(frame, image)) }] };
      onProgress?.(++done);
    }
  }
  return writeImages(video, shots());
}

/** Writes whole frames and parts of them, and makes the folders that they go in. */
export async function writeImages(
  video: OpenVideo,
  shots: Iterable<Shot> | AsyncIterable<Shot>,
): Promise<void> {
  // The lanes draw on one generator, so that when one fails, the others find no more to do.
  const queue = (async function* () {
    yield* shots;
  })();
  const folders = new Map<string, Promise<unknown>>();

  async function save(path: string, file: Buffer): Promise<void> {
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, mkdir(folder, { recursive: true }));
    await folders.get(folder);
    await writeFile(path, file);
  }

  async function lane(): Promise<void> {
    const converter = new Converter();
    const encoder = new ImageEncoder();
    try {
      for await (const { frame, images } of queue) {
        const decoded = await video.decode(frame);
        try {
          for (const { path, part } of images) {
            const kind = extname(path).slice(1) as ImageKind;
            const pixels = await (part
              ? converter.cut(decoded, video.info, part, part, KINDS[kind].output)
              : converter.convert(decoded, video.info, KINDS[kind].output));
            await save(path, await encoder.encode(pixels, kind).finally(() => pixels.free()));
          }
        } finally {
          decoded.pixels.free();
        }
      }
    } finally {
      encoder.close();
      await converter.close();
    }
  }

  const lanes = Array.from({ length: Math.min(availableParallelism() + 1, MOST_LANES) }, lane);
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

/** Keeps its codec open for as long as the kind and size of image stay the same. */
class ImageEncoder {
  private open: { shape: string; context: CodecContext } | undefined;

  async encode(pixels: Frame, kind: ImageKind): Promise<Buffer> {
    const context = this.contextFor(pixels, kind);
    const packet = newPacket();
    pixels.pts = BigInt(context.frameNumber);
    try {
      check(await context.sendFrame(pixels), "Encoding an image");
      check(context.receivePacketSync(packet), "Encoding an image");
      return Buffer.from(packet.data!);
    } finally {
      packet.free();
    }
  }

  close(): void {
    this.open?.context.freeContext();
    this.open = undefined;
  }

  private contextFor({ width, height, format, colorRange }: Frame, kind: ImageKind): CodecContext {
    const shape = `${kind} ${width} ${height}`;
    if (this.open?.shape === shape) return this.open.context;
    this.close();
    const { codec, options } = KINDS[kind];
    const context = openCodec(Codec.findEncoderByName(codec), { ...options, threads: 1 }, (fresh) =>
      Object.assign(fresh, { width, height, pixelFormat: format, colorRange, timeBase: new Rational(1, 1) }),
    );
    this.open = { shape, context };
    return context;
  }
}
