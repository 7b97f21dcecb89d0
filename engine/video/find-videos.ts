import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { isImageName, isVideoName, withoutExtension } from "./extensions.ts";

export interface FoundVideo {
  path: string;
  /** Its path below the folder, with forward slashes. The extension stays only to tell two videos apart. */
  name: string;
}

async function listFolder(folder: string) {
  const folders: string[] = [];
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".")) continue;
    const target = entry.isSymbolicLink() ? await stat(join(folder, entry.name)).catch(() => entry) : entry;
    (target.isDirectory() ? folders : files).push(entry.name);
  }
  const videos = files.filter(isVideoName);
  const images = files.filter(isImageName).length;
  // A thumbnail or two for each video does not make a sequence, nor does a preview clip unmake one.
  const isSequence =
    folders.includes("img1") ||
    images > 2 * (videos.length + folders.length) + 1 ||
    (files.includes("seqinfo.ini") && videos.length === 0);
  return { folders, videos, images, isSequence };
}

/** Whether a folder is the frames of one video. Only the folder itself is read, however much lies below it. */
export async function isSequence(folder: string): Promise<boolean> {
  const listing = await listFolder(folder);
  return listing.isSequence || (listing.images > 0 && listing.videos.length + listing.folders.length === 0);
}

/**
 * The video files and sequences of images at any depth in a folder, in an order that is the same on every
 * machine. Null where the folder is itself one sequence.
 */
export async function findVideos(root: string): Promise<FoundVideo[] | null> {
  const found: FoundVideo[] = [];
  const visited = new Set<string>();

  async function visit(folder: string, prefix: string, listing: Awaited<ReturnType<typeof listFolder>>) {
    const uses = new Map<string, number>();
    for (const stem of [...listing.videos.map(withoutExtension), ...listing.folders])
      uses.set(stem.toLowerCase(), (uses.get(stem.toLowerCase()) ?? 0) + 1);
    for (const file of listing.videos) {
      const stem = withoutExtension(file);
      const name = prefix + (uses.get(stem.toLowerCase()) === 1 ? stem : file);
      found.push({ path: join(folder, file), name });
    }
    visited.add(await realpath(folder));
    for (const name of listing.folders.sort()) {
      const path = join(folder, name);
      if (visited.has(await realpath(path))) continue;
      // One that cannot be read is listed, so that it fails by name and the others go on.
      const inner = await listFolder(path).catch(() => null);
      if (!inner || inner.isSequence) found.push({ path, name: prefix + name });
      else await visit(path, `${prefix}${name}/`, inner);
    }
  }

  const listing = await listFolder(root);
  if (listing.isSequence) return null;
  await visit(root, "", listing);
  if (found.length === 0 && listing.images > 0) return null;
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}
