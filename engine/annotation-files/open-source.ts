import { createReadStream, type Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { grouped } from "../../shared/formats/text/wording.ts";
import { UserError } from "../../shared/user-error.ts";
import { isProject } from "../project/project-place.ts";
import { isImageName, isVideoName } from "../video/extensions.ts";
import { filesOf, MAX_ENTRIES, type Source } from "./source.ts";

const MAX_DEPTH = 8;

const slashed = (path: string) => resolve(path).split(sep).join("/");
/** What systems and archivers leave among a user's files. */
export const isLitter = (name: string): boolean => name.startsWith(".") || name === "__MACOSX";

async function kindOf(folder: string, entry: Dirent): Promise<Pick<Dirent, "isFile" | "isDirectory"> | null> {
  return entry.isSymbolicLink() ? stat(join(folder, entry.name)).catch(() => null) : entry;
}

async function listFiles(folder: string): Promise<string[]> {
  const entries = await readdir(`${folder}/`, { withFileTypes: true }).catch(() => []);
  const names = [];
  for (const entry of entries)
    if (entry.isFile() || (await kindOf(folder, entry))?.isFile()) names.push(entry.name);
  return names;
}

/** Links are followed, as datasets are often put together with them, but never to a folder twice. */
async function walk(root: string, given: string, signal?: AbortSignal): Promise<string[]> {
  const [found, seen]: [string[], Set<string>] = [[], new Set()];
  async function visit(folder: string, depth: number): Promise<void> {
    signal?.throwIfAborted();
    const real = await realpath(folder);
    if (seen.has(real)) return;
    seen.add(real);
    if (depth > MAX_DEPTH)
      throw new UserError(
        `${given} is over the limit of ${MAX_DEPTH} levels of folders. Choose one inside it.`,
      );
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const kind = isLitter(entry.name) ? null : entry.isFile() ? entry : await kindOf(folder, entry);
      if (kind?.isDirectory()) await visit(`${folder}/${entry.name}`, depth + 1);
      else if (kind?.isFile()) found.push(`${folder}/${entry.name}`);
      if (found.length + seen.size > MAX_ENTRIES)
        throw new UserError(
          `${given} is over the limit of ${grouped(MAX_ENTRIES)} files. Choose a folder inside it.`,
        );
    }
  }
  await visit(root, 0);
  return found.sort();
}

/** Opens a file, folder or zip. A zip is told by its content, and is never unpacked to the disk. */
export async function openSource(path: string, signal?: AbortSignal): Promise<Source> {
  const stats = await stat(path);
  if (!stats.isFile() && !stats.isDirectory())
    throw new UserError(`${path} is a pipe or a device. Save the annotations as a file, and give that.`);
  if (stats.isFile() && isProject(path))
    throw new UserError(`${path} is a project. Export its annotations, and give those.`);
  if (stats.isFile() && (isVideoName(path) || isImageName(path)))
    throw new UserError(`${path} holds pictures, not annotations. Give the file of boxes.`);
  const root = slashed(path);
  const files = filesOf(
    {
      shown: (inner) => (inner === root ? path : join(path, relative(root, inner))),
      list: listFiles,
      sizeOf: async (inner) => (await stat(inner)).size,
      bytes: (inner) => createReadStream(inner),
    },
    signal,
  );
  const isZip = stats.isFile() && /^PK(\p{Cc}){2}/u.test(await files.head(root));
  if (isZip)
    return (await import("./open-zip.ts")).openZip(path, root.replace(/\.zip$/i, ""), stats.size, signal);
  const all = stats.isDirectory() ? await walk(root, path, signal) : null;
  return { files, root, all, onDisk: true, close: () => undefined };
}
