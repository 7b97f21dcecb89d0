import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { type MotFile, type MotOptions, motReader } from "../../shared/formats/mot-reader.ts";
import { UserError } from "../../shared/user-error.ts";
import { findFile, readSmallText } from "./side-files.ts";

const MAX_BYTES = 2 ** 30;

/** Reads MOT ground truth, results or detections, with the names in a `labels.txt` beside the file. */
export async function readMotFile(path: string, options: Omit<MotOptions, "labels"> = {}): Promise<MotFile> {
  const stats = await stat(path);
  if (stats.isDirectory())
    throw new UserError(`${path} is a folder. Name the file in it, such as gt/gt.txt.`);
  if (stats.size > MAX_BYTES) {
    throw new UserError(`${path} is over the limit of 1 GB for a MOT file. Is this the right file?`);
  }
  const reader = motReader(path, { ...options, labels: () => readLabels(path) });
  for await (const text of createReadStream(path, "utf8")) reader.write(text as string);
  return reader.end();
}

function readLabels(annotationFile: string): string[] | null {
  const path = findFile(annotationFile, "labels.txt");
  if (!path) return null;
  const text = readSmallText(path);
  if (/[\0\uFFFD]/.test(text)) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return text.trim() ? text.split(/\r\n?|\n/).map((name) => name.trim()) : null;
}
