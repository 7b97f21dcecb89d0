import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { FilePattern } from "../shared/formats/format.ts";
import { describeError, NEEDS_FORCE, UserError } from "../shared/user-error.ts";

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Whether two paths lead to one file or folder that exists, by whatever links. */
export function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [one, other] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return one.ino === other.ino && one.dev === other.dev;
}

/** The folders that would have to be made for this one to exist, innermost first. */
export function missingFolders(folder: string): string[] {
  const missing = [];
  for (let at = resolve(folder); !existsSync(at) && at !== dirname(at); at = dirname(at)) missing.push(at);
  return missing;
}

/** Runs `work` once a folder exists. Folders that were made for it go again if they are still empty. */
export async function withFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const made = missingFolders(folder);
  try {
    if (made.length > 0) await mkdir(folder, { recursive: true });
    return await work();
  } finally {
    await removeEmpty(made);
  }
}

async function removeEmpty(folders: Iterable<string>): Promise<void> {
  for (const folder of folders) await rmdir(folder).catch(() => undefined);
}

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
 * those which match `replaces` are replaced as a whole: the files of two exports must not mix.
 */
export async function writeWhole<T>(
  path: string,
  force: boolean,
  write: (draft: string) => Promise<T>,
  replaces: readonly FilePattern[] = [],
): Promise<T> {
  refuseExisting(path, force);
  const intoFolder = statOf(path)?.isDirectory();
  const draft = join(intoFolder ? path : dirname(resolve(path)), `.trackbench-draft-${randomUUID()}`);
  try {
    return await withFolder(dirname(draft), async () => {
      try {
        const result = await write(draft);
        // A file may have appeared there meanwhile.
        refuseExisting(path, force);
        await (intoFolder ? mergeInto(draft, path, force, replaces) : rename(draft, path));
        return result;
      } finally {
        await rm(draft, { recursive: true, force: true }).catch(() => undefined);
      }
    });
  } catch (error) {
    if (error instanceof UserError || (error as Error).name === "AbortError") throw error;
    throw new UserError(
      describeError(error).replace(draft, () => path),
      { cause: error },
    );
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
  replaces: readonly FilePattern[],
): Promise<void> {
  if (statOf(draft)?.isFile())
    throw new UserError(`${folder} is a folder. Give the name of a file to write.`);
  await refuseClashes(draft, folder, force);
  const earlier = await Promise.all(replaces.map((pattern) => filesMatching(folder, pattern)));
  const stale = earlier.flat().filter((file) => !existsSync(join(draft, relative(folder, file))));
  if (stale[0]) refuseExisting(stale[0], force);
  await move(draft, folder);
  for (const file of stale) await rm(file, { force: true });
  await removeEmpty(new Set(stale.map(dirname)));
}

async function filesMatching(path: string, [step, ...rest]: FilePattern): Promise<string[]> {
  const stats = statOf(path);
  if (step === undefined) return stats?.isFile() ? [path] : [];
  if (!stats?.isDirectory()) return [];
  const names = typeof step === "string" ? [step] : (await readdir(path)).filter((name) => step.test(name));
  return (await Promise.all(names.map((name) => filesMatching(join(path, name), rest)))).flat();
}

/** A folder that is not there yet moves in one step. */
async function move(from: string, to: string): Promise<void> {
  if (!statOf(to)?.isDirectory()) return rename(from, to);
  for (const name of await readdir(from)) await move(join(from, name), join(to, name));
}
