import { mkdir, open, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import filenamify from "filenamify";
import type { Dataset } from "../../shared/formats/annotations.ts";
import { type FormatName, FORMATS } from "../../shared/formats/catalogue.ts";
import type { Feature, FilePattern, OutputFile } from "../../shared/formats/format.ts";
import { loadFormat } from "../../shared/formats/load-format.ts";
import { watchLosses } from "../../shared/formats/writing/losses.ts";
import { UserError } from "../../shared/user-error.ts";
import { writeWhole } from "../write-whole.ts";

const WRITE_CHARACTERS = 2 ** 16;
/** Names have 255 bytes on most disks, a character takes up to three, and an ID or extension may follow. */
const NAME_CHARACTERS = 72;

export interface Written {
  boxes: number;
  /** What the format had no room for, in whole sentences. */
  notes: string[];
  /** Each sequence's name in the files: safe in a path, and unlike the others. */
  names: string[];
  /** Where the layout expects a frame's image, from the folder. The extension is `.jpg` or `.png`. */
  imagePath: (sequence: number, frame: number) => string;
  /** The files that must not stay from an earlier export. */
  replaces: FilePattern[];
}

/** Whether a path asks for just the file of boxes, and not for a folder or zip. */
export const meansOneFile = (path: string, format: FormatName): boolean =>
  FORMATS[format].extension !== null && /\.(txt|csv|xml|json)$/i.test(path);

/** Names that stay one visible step of a path on every system, and differ in more than their case. */
export function safeNames(names: string[]): string[] {
  const taken = new Map<string, number>();
  return names.map((name) => {
    // filenamify takes accents apart from their letters.
    const safe = filenamify(name, { replacement: "_", maxLength: Infinity }).normalize();
    const stem =
      safe
        .slice(0, Buffer.byteLength(safe) > 3 * NAME_CHARACTERS ? NAME_CHARACTERS : undefined)
        .replace(/^\./, "_")
        .trim() || "video";
    let unique = stem;
    let count = taken.get(stem.toLowerCase()) ?? 1;
    while (taken.has(unique.toLowerCase())) unique = `${stem}-${++count}`;
    taken.set(unique.toLowerCase(), 1).set(stem.toLowerCase(), count);
    return unique;
  });
}

async function writeText(path: string, text: OutputFile["text"], signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  if (typeof text === "string") return writeFile(path, text, { flag: "wx" });
  const file = await open(path, "wx");
  try {
    let pending = "";
    for (const piece of text) {
      if ((pending += piece).length < WRITE_CHARACTERS) continue;
      await file.appendFile(pending);
      signal?.throwIfAborted();
      pending = "";
    }
    await file.appendFile(pending);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Runs a format's writer, and hands each of its files to `save`. `alsoLacks` is what its side files hold. */
async function produce(
  name: FormatName,
  { labels, sequences }: Dataset,
  alsoLacks: Feature[],
  save: (file: OutputFile) => Promise<void>,
): Promise<Written> {
  const format = await loadFormat(name);
  const names = safeNames(sequences.map((sequence) => sequence.name));
  const named = {
    labels,
    sequences: sequences.map((sequence, index) => ({ ...sequence, name: names[index]! })),
  };
  const losses = watchLosses(named, [...format.lacks, ...alsoLacks], FORMATS[name].title);
  const remarks = new Set<string>();
  for (const file of format.write(losses.dataset, remarks)) await save(file);
  const { boxes, notes } = losses.result();
  return {
    boxes,
    notes: [...notes, ...remarks],
    names,
    imagePath: (sequence, frame) => format.imagePath!(names[sequence]!, frame, names.length === 1),
    replaces: format.replaces ? names.map(format.replaces) : [],
  };
}

/** Writes a format's whole layout into a folder, which is made if need be. */
export function writeLayout(
  folder: string,
  format: FormatName,
  dataset: Dataset,
  signal?: AbortSignal,
): Promise<Written> {
  let made = "";
  return produce(format, dataset, [], async (file) => {
    const path = join(folder, file.path);
    if (dirname(path) !== made) await mkdir((made = dirname(path)), { recursive: true });
    await writeText(path, file.text, signal);
  });
}

/** What only a format's side files have room for. */
const IN_SIDE_FILES: Partial<Record<FormatName, Feature[]>> = {
  mot: ["label"],
  "cvat-mot": ["label"],
  otb: ["label", "motClass"],
};

/** Writes just the file of boxes, whole or not at all. */
export function writeOneFile(
  path: string,
  format: FormatName,
  dataset: Dataset,
  { force, signal }: { force: boolean; signal?: AbortSignal },
): Promise<Pick<Written, "boxes" | "notes">> {
  const things = format === "otb" ? "track" : "video";
  const crowded = () =>
    new UserError(
      `${FORMATS[format].title} takes a file for each ${things}, so give a folder or a zip, and not ${path}.`,
    );
  return writeWhole(path, force, async (draft) => {
    let count = 0;
    const written = await produce(format, dataset, IN_SIDE_FILES[format] ?? [], async ({ text, side }) => {
      if (side) return;
      if (++count > 1) throw crowded();
      await writeText(draft, text, signal);
    });
    if (count === 0) throw new UserError(`There is no ${things} to write to ${path}.`);
    return written;
  });
}
