import { buffer } from "node:stream/consumers";
import type { Files } from "../../shared/formats/format.ts";
import type { TextReader } from "../../shared/formats/text/lines.ts";
import { UserError } from "../../shared/user-error.ts";

export const MAX_FILE_BYTES = 2 ** 31;
export const MAX_SMALL_BYTES = 2 ** 20;
/** Files in a folder or zip, images included. */
export const MAX_ENTRIES = 2_000_000;
const HEAD_BYTES = 2 ** 16;
/** A JPEG's size comes after its thumbnail and colour profile. */
const IMAGE_HEAD_BYTES = 2 ** 19;

/** What differs between a disk and a zip. */
export interface Store {
  shown: (path: string) => string;
  /** The names of a folder's files, or none where there is no such folder. */
  list: (folder: string) => Promise<string[]>;
  sizeOf: (path: string) => Promise<number>;
  bytes: (path: string) => AsyncIterable<Buffer>;
}

/** An open file, folder or zip. */
export interface Source {
  files: Files;
  /** The one file, or the folder that all the others are in. */
  root: string;
  /** Null for one file. */
  all: string[] | null;
  onDisk: boolean;
  close: () => void;
}

export function refuseLarge(shown: string, bytes: number, limit: number): void {
  const words = limit === MAX_FILE_BYTES ? "2 GB for an annotation file" : "1 MB for a file of its kind";
  if (bytes > limit) throw new UserError(`${shown} is over the limit of ${words}. Is this the right file?`);
}

export async function feedText<Result>(
  bytes: AsyncIterable<Buffer>,
  reader: TextReader<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const decoder = new TextDecoder();
  for await (const chunk of bytes) {
    signal?.throwIfAborted();
    reader.write(decoder.decode(chunk, { stream: true }));
  }
  reader.write(decoder.decode());
  return reader.end();
}

export function filesOf({ shown, list, sizeOf, bytes }: Store, signal?: AbortSignal): Files {
  const folders = new Map<string, Map<string, string>>();

  async function firstBytes(path: string, count: number): Promise<Buffer> {
    signal?.throwIfAborted();
    const chunks: Buffer[] = [];
    for await (const chunk of bytes(path)) {
      chunks.push(chunk);
      if ((count -= chunk.length) <= 0) break;
    }
    return Buffer.concat(chunks);
  }

  return {
    shown,
    async feed(path, reader) {
      refuseLarge(shown(path), await sizeOf(path), MAX_FILE_BYTES);
      return feedText(bytes(path), reader, signal);
    },
    head: async (path) => new TextDecoder().decode(await firstBytes(path, HEAD_BYTES)),
    async smallText(path) {
      refuseLarge(shown(path), await sizeOf(path), MAX_SMALL_BYTES);
      return new TextDecoder().decode(await buffer(bytes(path)));
    },
    async find(folder, name) {
      if (!folders.has(folder))
        folders.set(folder, new Map((await list(folder)).map((one) => [one.toLowerCase(), one])));
      const found = folders.get(folder)!.get(name.toLowerCase());
      return found === undefined ? null : `${folder}/${found}`;
    },
    async imageSize(path) {
      const [{ imageMeta }, head] = await Promise.all([
        import("image-meta"),
        firstBytes(path, IMAGE_HEAD_BYTES),
      ]);
      try {
        const { width = 0, height = 0, orientation = 1 } = imageMeta(head);
        // EXIF's orientations from 5 up turn the picture on its side.
        return orientation >= 5 ? { width: height, height: width } : { width, height };
      } catch {
        return null;
      }
    },
  };
}
