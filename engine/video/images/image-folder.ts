import { basename } from "node:path";
import type { Size } from "../../../shared/box.ts";
import { UserError } from "../../../shared/user-error.ts";
import { ASSUMED_FPS } from "../../../shared/video.ts";
import { decodeImage } from "./decode-image.ts";
import { uprightSize } from "../ffmpeg/decoded.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { refuseMissingFrame, type Footage } from "../footage.ts";
import { listImages, type ImageList } from "./list-images.ts";

const inWords = ({ width, height }: Size) => `${width}×${height}`;

export async function openImageFolder(folder: string): Promise<Footage> {
  const list = await listImages(folder);
  const { name, files, seqinfo } = list;
  const samples = [0, files.length >> 1, files.length - 1].map((at) => files[at]!);
  const [first, fingerprint] = await Promise.all([
    decodeImage(files[0]!),
    fingerprintOf(samples, `${files.length}`),
  ]);
  const size = uprightSize(first);
  first.pixels.free();

  async function decode(frame: number) {
    refuseMissingFrame(frame, footage);
    const path = files[frame - 1]!;
    const image = await decodeImage(path);
    const own = inWords(uprightSize(image));
    if (own === inWords(size)) return image;
    image.pixels.free();
    // Stretching it would put its boxes in the wrong place on the file that they are exported for.
    throw new UserError(
      `${path} is ${own}, but ${basename(files[0]!)} is ${inWords(size)}. ` +
        `The frames of a video have one size: resize it, or take it out of the folder.`,
    );
  }

  const footage: Footage = {
    name,
    fingerprint,
    info: { ...size, frames: files.length, fps: seqinfo.frameRate || ASSUMED_FPS, pixelAspect: 1 },
    warning: disagreement(list, size),
    indexed: Promise.resolve(),
    exact: true,
    times: null,
    startOf: (frame) => frame,
    openCursor: () => ({ decode, close: () => undefined }),
    stopIndexing: () => undefined,
  };
  return footage;
}

/** The images are believed, and the user is told where seqinfo.ini says otherwise. */
function disagreement({ name, files, seqinfo }: ImageList, size: Size): string | null {
  const { seqLength = files.length, imWidth: width = size.width, imHeight: height = size.height } = seqinfo;
  const notes = [];
  if (seqLength !== files.length)
    notes.push(
      `${name}: seqinfo.ini says ${seqLength} frames, but the images are frames 1 to ${files.length}.`,
    );
  if (width !== size.width || height !== size.height)
    notes.push(
      `${name}: seqinfo.ini says ${inWords({ width, height })}, but the images are ${inWords(size)}.`,
    );
  return notes.join(" ") || null;
}
