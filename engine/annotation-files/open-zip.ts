import { isAscii, isUtf8 } from "node:buffer";
import yauzl, { type Entry } from "yauzl";
import { folderOf, nameOf } from "../../shared/formats/reading/paths.ts";
import { grouped, quote } from "../../shared/formats/text/wording.ts";
import { UserError } from "../../shared/user-error.ts";
import { isLitter } from "./open-source.ts";
import { filesOf, MAX_ENTRIES, type Source } from "./source.ts";

const MAX_UNPACKED_BYTES = 2 ** 32;
/** Annotations pack to about a tenth. A zip made to fill the memory packs to a thousandth. */
const MAX_RATIO = 200;
const ALWAYS_ALLOWED_BYTES = 2 ** 26;
const TEXT = /\.(txt|csv|tsv|xml|json|ini|label|ya?ml|names)$/i;

/** macOS and Linux write names in UTF-8 without saying so, and the standard would have them read as CP437. */
const entryName = ({ fileName, fileNameRaw }: Entry) =>
  isUtf8(fileNameRaw) && !isAscii(fileNameRaw) ? fileNameRaw.toString().replaceAll("\\", "/") : fileName;

/** Shows a zip's entries as the files of a folder `root`. */
export async function openZip(
  path: string,
  root: string,
  size: number,
  signal?: AbortSignal,
): Promise<Source> {
  const damaged = (cause: unknown) =>
    cause instanceof UserError || signal?.aborted
      ? cause
      : new UserError(
          `${path} cannot be read as a zip (${(cause as Error).message.replace(/\p{Cc}/gu, " ").slice(0, 120)}). Make it again.`,
        );
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch((cause: unknown) => {
    throw damaged(cause);
  });
  const entries = new Map<string, Entry>();
  const folders = new Map<string, string[]>();
  try {
    if (zip.entryCount > MAX_ENTRIES)
      throw new UserError(`${path} is over the limit of ${grouped(MAX_ENTRIES)} files.`);
    const allowed = Math.min(MAX_UNPACKED_BYTES, Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * size));
    let unpacked = 0;
    // yauzl refuses a name that leads out of the zip, and an entry that is larger than it says.
    for await (const entry of zip.eachEntry()) {
      signal?.throwIfAborted();
      const name = entryName(entry).replace(/^\.\//, "");
      if (name.endsWith("/") || name.split("/").some(isLitter)) continue;
      if (entry.isEncrypted())
        throw new UserError(`${path} needs a password. Unpack it, and give the folder.`);
      if (TEXT.test(name) && (unpacked += entry.uncompressedSize) > allowed)
        throw new UserError(
          `${path} unpacks to more than the limit of 4 GB or ${MAX_RATIO} times its size. If you trust it, unpack it and give the folder.`,
        );
      const inner = `${root}/${name}`;
      if (entries.has(inner)) throw new UserError(`${path} has ${quote(name)} twice. Make it again.`);
      entries.set(inner, entry);
      if (!folders.get(folderOf(inner))?.push(nameOf(inner))) folders.set(folderOf(inner), [nameOf(inner)]);
    }
  } catch (cause) {
    zip.close();
    throw damaged(cause);
  }

  async function* bytes(inner: string): AsyncIterable<Buffer> {
    try {
      yield* (await zip.openReadStreamPromise(entries.get(inner)!)) as AsyncIterable<Buffer>;
    } catch (cause) {
      throw damaged(cause);
    }
  }

  const store = {
    shown: (inner: string) => path + inner.slice(root.length).replace(/\p{Cc}/gu, " "),
    list: async (folder: string) => folders.get(folder) ?? [],
    sizeOf: async (inner: string) => entries.get(inner)!.uncompressedSize,
    bytes,
  };
  return {
    files: filesOf(store, signal),
    root,
    all: [...entries.keys()].sort(),
    onDisk: false,
    close: () => zip.close(),
  };
}
