import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Seqinfo } from "../../../shared/formats/mot/seqinfo.ts";
import { UserError } from "../../../shared/user-error.ts";
import { readSeqinfo } from "../../annotation-files/read-seqinfo.ts";
import { IMAGE_EXTENSIONS, isImageName } from "../extensions.ts";

const MOT_IMAGES = "img1";

export interface ImageList {
  name: string;
  /** Full paths, in the order of the frames. There is at least one. */
  files: string[];
  seqinfo: Seqinfo;
}

/** The frames of a folder of images, a MOT sequence folder, or such a sequence's image folder. */
export async function listImages(folder: string): Promise<ImageList> {
  const { root, images, seqinfo } = locate(folder);
  const entries = await readdir(images, { withFileTypes: true });
  const names = entries
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => entry.name)
    .filter(isImageName);
  if (names.length === 0)
    throw new UserError(
      `${images} holds no images (${IMAGE_EXTENSIONS.join(", ")}). Choose a video file, or the folder that holds the frames.`,
    );
  const files = inNaturalOrder(withoutStrays(names, seqinfo.imExt)).map((name) => join(images, name));
  return { name: seqinfo.name || basename(root), files, seqinfo };
}

/** The folder that the images themselves are in. */
export const imageFolderOf = (folder: string): string => locate(folder).images;

function locate(folder: string) {
  const own = seqinfoIn(folder);
  const inner = resolve(folder, own?.imDir ?? MOT_IMAGES);
  if (inner !== resolve(folder) && !inner.startsWith(join(resolve(folder), sep)))
    throw new UserError(
      `${join(folder, "seqinfo.ini")}: imDir leads out of the folder. Open the images' own folder.`,
    );
  if (existsSync(inner)) return { root: folder, images: inner, seqinfo: own ?? {} };
  if (own || basename(folder) !== MOT_IMAGES) return { root: folder, images: folder, seqinfo: own ?? {} };
  return { root: dirname(folder), images: folder, seqinfo: seqinfoIn(dirname(folder)) ?? {} };
}

function seqinfoIn(folder: string): Seqinfo | null {
  const path = join(folder, "seqinfo.ini");
  return existsSync(path) ? readSeqinfo(path) : null;
}

/** Among numbered images, a few with no number (a cover, a background, a mask) are not frames. */
function withoutStrays(names: string[], extension?: string): string[] {
  const declared = names.filter((name) => extension && name.toLowerCase().endsWith(extension.toLowerCase()));
  const candidates = declared.length > 0 ? declared : names;
  const numbered = candidates.filter((name) => /\d/.test(name));
  return numbered.length > candidates.length / 2 ? numbered : candidates;
}

/** frame2 before frame10, whatever the letter case, and the same in every locale. */
function inNaturalOrder(names: string[]): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return names.sort().sort(compare);
}
