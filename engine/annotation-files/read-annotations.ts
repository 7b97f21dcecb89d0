import { stat } from "node:fs/promises";
import type { Annotations, KnownVideo, Sequence } from "../../shared/formats/annotations.ts";
import type { FormatName } from "../../shared/formats/catalogue.ts";
import { chooseFiles, formatOfFile } from "../../shared/formats/reading/choose-files.ts";
import type { Facts, Part } from "../../shared/formats/format.ts";
import { loadFormat } from "../../shared/formats/load-format.ts";
import { Reading } from "../../shared/formats/reading/reading.ts";
import { recogniseText } from "../../shared/formats/reading/recognise.ts";
import type { Row } from "../../shared/formats/row.ts";
import { type Fitting, settle } from "../../shared/formats/reading/settle.ts";
import { grouped, quote } from "../../shared/formats/text/wording.ts";
import { UserError } from "../../shared/user-error.ts";
import { findPictures, picturesInZip } from "./find-pictures.ts";
import { openSource } from "./open-source.ts";
import { pairByName, searchByName } from "./pair-by-name.ts";
import type { Source } from "./source.ts";

export interface ReadOptions extends Fitting {
  /** Without it, the content decides. */
  format?: FormatName;
  /** The one video that is meant. Of several sequences, only the one with its name is given. */
  video?: Facts;
  /** Videos that sequences may belong to, by name. They lend their name, size and length. */
  videos?: readonly KnownVideo[];
  signal?: AbortSignal;
}

async function withSource<T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (source: Source) => Promise<T>,
) {
  const source = await openSource(path, signal);
  try {
    return await use(source);
  } finally {
    source.close();
  }
}

/** Reads a file, folder or zip of any format. Anything wrong in it is a `UserError` that says where. */
export const readAnnotations = (path: string, options: ReadOptions = {}): Promise<Annotations> =>
  withSource(path, options.signal, async ({ files, root, all, onDisk }) => {
    const reading = new Reading(path, { ...options, whole: all !== null });
    const { format, paths } = all
      ? await chooseFiles(root, all, files, reading)
      : { format: options.format ?? (await formatOfFile(root, files)), paths: [root] };
    const parts = await (await loadFormat(format)).read(paths, files, reading);

    const chosen = options.video ? [partFor(options.video, parts, reading)] : parts;
    const names = chosen.map(({ stated }) => stated.name);
    const namesakes = pairByName(names, options.videos ?? []);
    const zipped = onDisk ? null : picturesInZip(all!);
    const sequences: Sequence[] = [];
    for (const [index, part] of chosen.entries()) {
      const video = options.video ?? namesakes[index];
      sequences.push({ ...settle(part, video, options, reading), ...(zipped ?? (await findPictures(part))) });
    }
    const { notes, labels, skipped } = reading;
    const shapes = [...skipped].map(([shape, count]) => `${shape} (${grouped(count)})`);
    if (shapes.length > 0)
      notes.add(`These are not boxes in the picture, and were left out: ${shapes.join(", ")}.`);
    const refined = parts.find((part) => part.format)?.format;
    return {
      format: options.format ?? refined ?? format,
      sequences,
      labels: [...labels.values()],
      notes: [...notes],
      skipped,
    };
  });

function partFor(video: Facts, parts: Part[], reading: Reading): Part {
  if (parts.length === 1) return parts[0]!;
  const [part, twin] = searchByName(parts, ({ stated }) => stated.name)(video.name);
  if (part && !twin) {
    reading.note(`Of its ${grouped(parts.length)} videos, only ${part.stated.name} was read.`);
    return part;
  }
  const example = quote(parts[0]!.stated.name);
  throw new UserError(
    `${reading.source} has ${grouped(parts.length)} videos, such as ${example}, and ${twin ? "several are" : "none is"} called ${video.name}. Give the file of just one.`,
  );
}

/** The boxes that a file, folder or zip of any format has for one video. */
export async function readRows(path: string, video: KnownVideo): Promise<{ rows: Row[]; notes: string[] }> {
  const { sequences, notes } = await readAnnotations(path, { video });
  return { rows: [...sequences[0]!.rows], notes };
}

/** Whether a path is one file of MOT itself, or a pipe, which cannot be looked at first. */
export const isPlainMot = async (path: string): Promise<boolean> =>
  (await stat(path)).isFIFO() ||
  withSource(
    path,
    undefined,
    async ({ files, root, all }) => !all && (await formatOfFile(root, files)) === "mot",
  );

/** The format of a file, folder or zip at a glance, or null where it is no annotations. MOT's flavours are "mot". */
export const recognise = (path: string): Promise<FormatName | null> =>
  withSource(path, undefined, async ({ files, root, all }) =>
    all
      ? (await chooseFiles(root, all, files, new Reading(path, { whole: true }))).format
      : recogniseText(await files.head(root), root),
  ).catch(() => null);
