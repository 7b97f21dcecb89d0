import { statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { findVideos, type FoundVideo } from "../../engine/video/find-videos.ts";
import { UserError } from "../../shared/user-error.ts";

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function nameOf(path: string): string {
  if (!isFolder(path)) return basename(path, extname(path));
  return basename(basename(path) === "img1" ? dirname(path) : path);
}

/** The videos that the arguments stand for, each with its result's name. Null where they are just one video. */
export async function listBatch(paths: string[]): Promise<FoundVideo[] | null> {
  const given = [...new Set(paths.map((path) => resolve(path)))];
  const videos: (FoundVideo & { above: string })[] = [];
  for (const path of given) {
    const inside = isFolder(path) ? await findVideos(path) : null;
    if (!inside && paths.length === 1) return null;
    if (inside?.length === 0) throw new UserError(`${path} holds no videos and no images.`);
    for (const video of inside ?? [{ path, name: nameOf(path) }])
      videos.push({ ...video, above: basename(inside ? path : dirname(path)) });
  }

  const uses = new Map<string, number>();
  for (const { name } of videos) uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  const named = new Map<string, FoundVideo>();
  for (const { path, name: own, above } of videos) {
    const name = uses.get(own.toLowerCase()) === 1 ? own : `${above}/${own}`;
    const other = named.get(name.toLowerCase());
    if (other && other.path !== path)
      throw new UserError(
        `${other.path} and ${path} would share the result ${name}.txt. Give the folder that holds both.`,
      );
    named.set(name.toLowerCase(), { path, name });
  }
  return [...named.values()];
}
