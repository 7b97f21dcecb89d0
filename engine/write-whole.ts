import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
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
 * once it is complete. In an existing folder, only files of the same name are ever replaced.
 */
export async function writeWhole<T>(
  path: string,
  force: boolean,
  write: (draft: string) => Promise<T>,
): Promise<T> {
  refuseExisting(path, force);
  const intoFolder = statOf(path)?.isDirectory();
  const draft = join(intoFolder ? path : dirname(resolve(path)), `.trackbench-draft-${randomUUID()}`);
  try {
    await mkdir(dirname(draft), { recursive: true });
    const result = await write(draft);
    await (intoFolder ? moveFiles(draft, path, force) : rename(draft, path));
    return result;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      describeError(error).replace(draft, () => path),
      { cause: error },
    );
  } finally {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
  }
}

async function moveFiles(draft: string, folder: string, force: boolean): Promise<void> {
  if (statOf(draft)?.isFile())
    throw new UserError(`${folder} is a folder. Give the name of a file to write.`);
  const entries = await readdir(draft, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((file) => relative(draft, join(file.parentPath, file.name)));
  for (const file of files) refuseExisting(join(folder, file), force);
  for (const file of files) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await rename(join(draft, file), join(folder, file));
  }
}
