import { readFile } from "node:fs/promises";
import type { FFDecoderCodec } from "node-av/constants";
import { Codec } from "node-av/lib";
import { describeError, UserError } from "../../../shared/user-error.ts";
import { turnOf, type Decoded } from "../ffmpeg/decoded.ts";
import { newFrame, newPacket, openCodec } from "../ffmpeg/native.ts";

/** How each kind of file begins, in hexadecimal: downloaded images often bear the wrong extension. */
const SIGNATURES = Object.entries({
  mjpeg: /^ffd8/,
  png: /^89504e47/,
  bmp: /^424d/,
  webp: /^52494646/,
  tiff: /^(49492a00|4d4d002a)/,
  ppm: /^503[1-6]/,
});

export async function decodeImage(path: string): Promise<Decoded> {
  const data = await readFile(path).catch((cause: unknown) => {
    throw new UserError(describeError(cause), { cause });
  });
  const unreadable = () =>
    new UserError(`${path} is not an image that can be read. Replace it, or take it out of the folder.`);
  const [name] = SIGNATURES.find(([, start]) => start.test(data.toString("hex", 0, 4))) ?? [];
  if (!name) throw unreadable();

  const codec = openCodec(Codec.findDecoderByName(name as FFDecoderCodec), { threads: 1 });
  const [packet, pixels] = [newPacket(), newFrame()];
  try {
    packet.data = data;
    if ((await codec.sendPacket(packet)) >= 0 && codec.receiveFrameSync(pixels) >= 0)
      return { pixels, turn: turnOf(pixels) };
    pixels.free();
    throw unreadable();
  } finally {
    packet.free();
    codec.freeContext();
  }
}
