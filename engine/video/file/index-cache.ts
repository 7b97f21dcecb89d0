import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import { writeWhole } from "../../write-whole.ts";
import type { FrameIndex } from "./frame-index.ts";

/** Raise it whenever a file's index would come out differently. */
const VERSION = 2;

const fileOf = (folder: string, fingerprint: string) => join(folder, `${fingerprint}.${VERSION}.json.gz`);

/** Null where there is none. Gzip's checksum tells a damaged one, which counts as none. */
export async function loadIndex(folder: string, fingerprint: string): Promise<FrameIndex | null> {
  try {
    return JSON.parse(gunzipSync(await readFile(fileOf(folder, fingerprint))).toString()) as FrameIndex;
  } catch {
    return null;
  }
}

/** Never fails: an index that could not be saved is built again next time. */
export async function saveIndex(folder: string, fingerprint: string, index: FrameIndex): Promise<void> {
  const packed = await promisify(gzip)(JSON.stringify(index), { level: 1 });
  await writeWhole(fileOf(folder, fingerprint), true, (draft) => writeFile(draft, packed)).catch(
    () => undefined,
  );
}
