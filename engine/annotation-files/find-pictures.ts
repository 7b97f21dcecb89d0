import { readdir } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { IMAGE_EXTENSIONS, VIDEO_EXTENSIONS } from "../video/extensions.ts";

async function filesEnding(folder: string, extensions: string[]): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter(
    (name) => !name.startsWith(".") && extensions.includes(extname(name).slice(1).toLowerCase()),
  );
}

/** The first of these folders that holds frames, itself or in `img1/`, or the one video that lies in it. */
export async function findPictures(folders: string[]): Promise<string | null> {
  for (const folder of folders) {
    if ((await filesEnding(resolve(folder, "img1"), IMAGE_EXTENSIONS)).length > 0) return resolve(folder);
    const videos = await filesEnding(folder, VIDEO_EXTENSIONS);
    if (videos.length === 1) return resolve(folder, videos[0]!);
    // One picture alone is more likely a cover.
    if ((await filesEnding(folder, IMAGE_EXTENSIONS)).length > 1) return resolve(folder);
  }
  return null;
}
