import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { describeError, NEEDS_FORCE, UserError } from "../shared/user-error.ts";

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Call before long work, so that it is not done for nothing. A folder may exist: files are added to it. */
export function refuseExisting(path: string, force: boolean): void {
  const stats = statOf(path);
  if (stats && !stats.isFile() && !stats.isDirectory())
    throw new UserError(`${path} is a device or pipe. Choose a file or folder to write.`);
  if (!force && stats?.isFile()) throw new UserError(`${path} already exists. ${NEEDS_FORCE}`);
}

/**
 * Makes a file or folder appear whole or not at all: `write` creates a draft, which takes the path's place
 * once it is complete. In an existing folder, only files of the same name are ever replaced, except that
 * the numbered files in the `series` folders are replaced as a whole: frames of two exports must not mix.
 */
export async function writeWhole<T>(
  path: string,
  force: boolean,
  write: (draft: string) => Promise<T>,
  series: readonly string[] = [],
): Promise<T> {
  refuseExisting(path, force);
  const intoFolder = statOf(path)?.isDirectory();
  const draft = join(intoFolder ? path : dirname(resolve(path)), `.trackbench-draft-${randomUUID()}`);
  try {
    await mkdir(dirname(draft), { recursive: true });
    const result = await write(draft);
    await (intoFolder ? mergeInto(draft, path, force, series) : rename(draft, path));
    return result;
  } catch (error) {
    if (error instanceof UserError || (error as Error).name === "AbortError") throw error;
    throw new UserError(
      describeError(error).replace(draft, () => path),
      { cause: error },
    );
  } finally {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Fails if a file of the draft would replace one in the folder without `force`, or could not take its place. */
export async function refuseClashes(draft: string, folder: string, force: boolean): Promise<void> {
  if (!statOf(folder)?.isDirectory()) return;
  for (const entry of await readdir(draft, { withFileTypes: true })) {
    const target = join(folder, entry.name);
    const stats = statOf(target);
    if (!stats) continue;
    if (stats.isDirectory() !== entry.isDirectory())
      throw new UserError(
        `${target} is in the way of a ${entry.isDirectory() ? "folder" : "file"} of that name. Move it, or choose another place.`,
      );
    if (entry.isDirectory()) await refuseClashes(join(draft, entry.name), target, force);
    else refuseExisting(target, force);
  }
}

async function mergeInto(
  draft: string,
  folder: string,
  force: boolean,
  series: readonly string[],
): Promise<void> {
  if (statOf(draft)?.isFile())
    throw new UserError(`${folder} is a folder. Give the name of a file to write.`);
  await refuseClashes(draft, folder, force);
  const stale = (
    await Promise.all(series.map((place) => staleFiles(join(draft, place), join(folder, place))))
  ).flat();
  if (stale[0]) refuseExisting(stale[0], force);
  await move(draft, folder);
  for (const file of stale) await rm(file, { force: true });
  // Fails where the folder still holds something.
  for (const emptied of new Set(stale.map(dirname))) await rmdir(emptied).catch(() => undefined);
}

/** The files of `folder` that the draft does not have, and whose names differ from the draft's only in numbers. */
async function staleFiles(draft: string, folder: string): Promise<string[]> {
  if (!statOf(draft) || !statOf(folder)) return [];
  const shapeOf = (file: string) => file.replace(/\d+/g, "0");
  const fresh = new Set(await readdir(draft, { recursive: true }));
  const shapes = new Set([...fresh].map(shapeOf));
  return (await readdir(folder, { recursive: true }))
    .filter((file) => !fresh.has(file) && shapes.has(shapeOf(file)))
    .map((file) => join(folder, file))
    .filter((file) => statOf(file)?.isFile());
}

/** A folder that is not there yet moves in one step. */
async function move(from: string, to: string): Promise<void> {
  if (!statOf(to)?.isDirectory()) return rename(from, to);
  for (const name of await readdir(from)) await move(join(from, name), join(to, name));
}
