import { stat } from "node:fs/promises";
import type { Size } from "../../shared/box.ts";
import type { Adjustments } from "../../shared/formats/reading/adjustments.ts";
import type { Annotations, KnownVideo, Sequence } from "../../shared/formats/annotations.ts";
import type { FormatName } from "../../shared/formats/catalogue.ts";
import { chooseFiles, formatOfFile } from "../../shared/formats/reading/choose-files.ts";
import type { Facts, Part } from "../../shared/formats/format.ts";
import { loadFormat } from "../../shared/formats/load-format.ts";
import { nameOf, stemOf } from "../../shared/formats/reading/paths.ts";
import { Reading } from "../../shared/formats/reading/reading.ts";
import { recogniseText } from "../../shared/formats/reading/recognise.ts";
import type { Row } from "../../shared/formats/row.ts";
import { settle } from "../../shared/formats/reading/settle.ts";
import { grouped, quote } from "../../shared/formats/text/wording.ts";
import { UserError } from "../../shared/user-error.ts";
import { findPictures } from "./find-pictures.ts";
import { openSource } from "./open-source.ts";
import type { Source } from "./source.ts";

export interface ReadOptions extends Adjustments {
  /** Without it, the content decides. */
  format?: FormatName;
  /** The one video that is meant. Of several sequences, only the one with its name is given. */
  video?: Facts;
  /** Videos that sequences may belong to, by name. They lend their size and length. */
  videos?: readonly KnownVideo[];
  /** The picture's size for sequences that state none and have no video. */
  size?: Size;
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

    const sequences: Sequence[] = [];
    for (const part of options.video ? [partFor(options.video, parts, reading)] : parts) {
      const video = options.video ?? options.videos?.find(({ name }) => isOf(part, name));
      if (!video && !part.stated.width) Object.assign(part.stated, options.size);
      const pictures = onDisk ? await findPictures(part.pictures ?? []) : null;
      sequences.push({ ...settle(part, video, options, reading), pictures });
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

/** A file may call a video by its path, or with its extension. */
const isOf = ({ stated }: Part, video: string) =>
  [stated.name, nameOf(stated.name), stemOf(stated.name)].some((name) =>
    [video, stemOf(video)].some((other) => name.normalize() === other.normalize()),
  );

function partFor(video: Facts, parts: Part[], reading: Reading): Part {
  if (parts.length === 1) return parts[0]!;
  const exact = parts.filter(({ stated }) => stated.name === video.name);
  const [part, twin] = exact.length > 0 ? exact : parts.filter((one) => isOf(one, video.name));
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
