import { mkdir, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import filenamify from "filenamify";
import type { Dataset } from "../../shared/formats/annotations.ts";
import { type FormatName, FORMATS } from "../../shared/formats/catalogue.ts";
import { formatMotRow } from "../../shared/formats/mot-writer.ts";
import { formatSeqinfo } from "../../shared/formats/seqinfo.ts";
import { writeWhole } from "../write-whole.ts";

export interface Written {
  boxes: number;
  /** What the format had no room for, in whole sentences. */
  notes: string[];
  /** Each sequence's name in the files: safe in a path, and unlike the others. */
  names: string[];
  /** Where the layout expects a frame's image, from the folder. The extension is `.jpg` or `.png`. */
  imagePath: (sequence: number, frame: number) => string;
}

/** Whether a path asks for just the file of boxes, and not for a folder or zip. */
export const meansOneFile = (path: string, format: FormatName): boolean =>
  extname(path).toLowerCase() === FORMATS[format].extension;

/** Writes a format's whole layout into a folder, which is made if need be. */
export async function writeLayout(
  folder: string,
  format: FormatName,
  dataset: Dataset,
  signal?: AbortSignal,
): Promise<Written> {
  const names = dataset.sequences.map(({ name }) => filenamify(name));
  let boxes = 0;
  for (const [index, sequence] of dataset.sequences.entries()) {
    signal?.throwIfAborted();
    const name = names[index]!;
    const lines = [...sequence.rows].map((row) =>
      formatMotRow(row, format === "mot" ? "mot" : "mot-results"),
    );
    boxes += lines.length;
    await mkdir(format === "mot" ? join(folder, name, "gt") : folder, { recursive: true });
    await writeFile(join(folder, format === "mot" ? `${name}/gt/gt.txt` : `${name}.txt`), lines.join(""));
    if (format === "mot") await writeFile(join(folder, name, "seqinfo.ini"), formatSeqinfo(sequence));
  }
  const imagePath = (sequence: number, frame: number) =>
    `${names[sequence]}/img1/${String(frame).padStart(6, "0")}.jpg`;
  return { boxes, notes: [], names, imagePath };
}

/** Writes just the file of boxes, whole or not at all. */
export function writeOneFile(
  path: string,
  format: FormatName,
  dataset: Dataset,
  { force, signal }: { force: boolean; signal?: AbortSignal },
): Promise<Pick<Written, "boxes" | "notes">> {
  return writeWhole(path, force, async (draft) => {
    const rows = [...dataset.sequences[0]!.rows];
    const lines = rows.map((row) => formatMotRow(row, format === "mot" ? "mot" : "mot-results"));
    await writeFile(draft, lines.join(""), { signal });
    return { boxes: rows.length, notes: [] };
  });
}
