import { readdir } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { Sequence } from "../../shared/formats/annotations.ts";
import type { Part } from "../../shared/formats/format.ts";
import { isImageName, isVideoName, withoutExtension } from "../video/extensions.ts";
import { listImages } from "../video/images/list-images.ts";

type Found = Pick<Sequence, "pictures" | "picturesProblem">;

const namesIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith("."));

/** The first of a part's folders that holds its frames, itself or in `img1/`, or the one video that lies in it. */
export async function findPictures(part: Part): Promise<Found> {
  for (const folder of (part.pictures ?? []).map((path) => resolve(path))) {
    const [names, frames] = [await namesIn(folder), await namesIn(resolve(folder, "img1"))];
    const videos = names.filter(isVideoName);
    const hasFrames = frames.some(isImageName);
    if (!hasFrames && videos.length === 1) return { pictures: resolve(folder, videos[0]!) };
    // One picture alone is more likely a cover.
    if (hasFrames || names.filter(isImageName).length > 1) return ifInStep(folder, part);
  }
  return { pictures: null };
}

/** Images are numbered by their place in the folder, so with one missing, boxes would lie on the wrong ones. */
async function ifInStep(folder: string, { lastImage }: Part): Promise<Found> {
  if (!lastImage) return { pictures: folder };
  const names = (await listImages(folder)).files.map((file) => basename(file));
  const place = 1 + names.findIndex((name) => withoutExtension(name) === lastImage.stem);
  if (place === 0 || place === lastImage.frame) return { pictures: folder };
  const picturesProblem = `${names[place - 1]} is image ${place} in its folder, but frame ${lastImage.frame} in the annotations.`;
  return { pictures: null, picturesProblem };
}

/** Pictures are read where they lie, which cannot be in a zip. */
export function picturesInZip(files: string[]): Found {
  const any = files.some((file) => isImageName(file) || isVideoName(file));
  return {
    pictures: null,
    ...(any && { picturesProblem: "They are in a zip. Unpack it, and import the folder." }),
  };
}
