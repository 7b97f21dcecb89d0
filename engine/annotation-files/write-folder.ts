import { createWriteStream, statSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { extname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FilePattern } from "../../shared/formats/format.ts";
import { UserError } from "../../shared/user-error.ts";
import { writeWhole } from "../write-whole.ts";

const COMPRESSED = /\.(jpg|png|mp4)$/i;

/** Makes a folder, or a zip where the path ends in `.zip`, of what `fill` writes: whole or not at all. */
export async function writeFolderOrZip<T>(
  path: string,
  { force, signal, replaces }: { force: boolean; signal?: AbortSignal; replaces?: FilePattern[] },
  fill: (folder: string) => Promise<T>,
): Promise<T> {
  const zipped = extname(path).toLowerCase() === ".zip";
  if (!zipped && statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${path} is a file, where a folder is needed. Choose another place.`);
  return writeWhole(
    path,
    force,
    async (draft) => {
      const folder = zipped ? `${draft}-files` : draft;
      try {
        await mkdir(folder);
        const result = await fill(folder);
        if (zipped) await zipFolder(folder, draft, signal);
        return result;
      } finally {
        if (zipped) await rm(folder, { recursive: true, force: true });
      }
    },
    replaces,
  );
}

async function zipFolder(folder: string, path: string, signal?: AbortSignal): Promise<void> {
  const { default: yazl } = await import("yazl");
  const zip = new yazl.ZipFile();
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name));
  for (const file of files.sort())
    zip.addFile(file, relative(folder, file), { compress: !COMPRESSED.test(file) });
  zip.end();
  const out = createWriteStream(path, { flush: true });
  zip.on("error", (error: Error) => out.destroy(error));
  await pipeline(zip.outputStream, out, { signal });
}
