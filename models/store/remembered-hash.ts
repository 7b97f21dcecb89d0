import { createHash } from "node:crypto";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { sha256Of } from "./read-model-file.ts";

/** Smaller files are hashed in a few hundredths of a second. */
const LARGE_BYTES = 20_000_000;
const SHA256_DIGITS = 64;

/**
 * A file's hash, kept in `folder` for as long as the file is untouched, since every command that names a
 * checkpoint would otherwise read the whole of it. A full or read-only disk costs only that time.
 */
export async function rememberedSha256(path: string, folder: string): Promise<string> {
  const { size, ino, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  if (size < LARGE_BYTES) return sha256Of(path);
  const identity = [resolve(path), size, ino, mtimeNs, ctimeNs].join();
  const note = join(folder, createHash("sha256").update(identity).digest("hex"));
  const remembered = await readFile(note, "utf8").catch(() => "");
  if (remembered.length === SHA256_DIGITS) return remembered;

  const sha256 = await sha256Of(path);
  await mkdir(folder, { recursive: true })
    .then(() => writeFile(note, sha256))
    .catch(() => undefined);
  return sha256;
}
