import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { parseLabels } from "../../shared/formats/mot/mot-classes.ts";
import type { MotKind } from "../../shared/formats/mot/mot-kinds.ts";
import { type MotOptions, motReader } from "../../shared/formats/mot/mot-reader.ts";
import type { Row } from "../../shared/formats/row.ts";
import { UserError } from "../../shared/user-error.ts";
import { findFile, readSmallText } from "./side-files.ts";
import { feedText, MAX_FILE_BYTES, refuseLarge } from "./source.ts";

/** Reads one file of MOT itself, where everything counts from 1, with the names in a `labels.txt` beside it. */
export async function readMotFile(
  path: string,
  options: Pick<MotOptions, "expect" | "video" | "scoring"> = {},
): Promise<{ rows: Row[]; kind: MotKind; notes: string[] }> {
  const stats = await stat(path);
  if (stats.isDirectory())
    throw new UserError(`${path} is a folder. Name the file in it, such as gt/gt.txt.`);
  refuseLarge(path, stats.size, MAX_FILE_BYTES);
  function labels() {
    const labelsPath = findFile(path, "labels.txt");
    return labelsPath === null ? null : parseLabels(readSmallText(labelsPath), labelsPath);
  }
  const { rows, kind, notes } = await feedText(
    createReadStream(path),
    motReader(path, { ...options, labels }),
  );
  return { rows: [...rows], kind, notes };
}
