import type { Picture } from "../shared/video.ts";

/** The `pixels` input of every network that is built here: RGBA bytes of pictures of one size. */
export function pixelsOf(...pictures: readonly Picture[]) {
  const { width, height, data } = pictures[0]!;
  const all = pictures.length === 1 ? data : new Uint8Array(Buffer.concat(pictures.map(({ data }) => data)));
  return { pixels: { shape: [pictures.length, height, width, 4], data: all } };
}
