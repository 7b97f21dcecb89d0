import { basename, dirname, extname, resolve } from "node:path";
import { type Adjustments, adjustRow } from "../../shared/formats/adjustments.ts";
import type { Annotations, KnownVideo } from "../../shared/formats/annotations.ts";
import type { FormatName } from "../../shared/formats/catalogue.ts";
import type { Row } from "../../shared/formats/row.ts";
import { readMotFile } from "./read-mot-file.ts";
import { findSeqinfo, readSeqinfo } from "./read-seqinfo.ts";

export interface ReadOptions extends Adjustments {
  /** Without it, the content decides. */
  format?: FormatName;
  /** The one video that is meant. Of several sequences, only the one with its name is given. */
  video?: KnownVideo;
  /** Videos that sequences may belong to, by name. They lend their size and length where a file has none. */
  videos?: readonly KnownVideo[];
  signal?: AbortSignal;
}

/** Reads a file, folder or zip of any format. Anything wrong in it is a `UserError` that says where. */
export async function readAnnotations(path: string, options: ReadOptions = {}): Promise<Annotations> {
  const seqinfo = findSeqinfo(path);
  const info = seqinfo ? readSeqinfo(seqinfo) : {};
  const stem = basename(path, extname(path));
  const name = info.name ?? (stem === "gt" ? basename(dirname(dirname(resolve(path)))) : stem);
  const frames = options.video?.frames ?? info.seqLength;
  const { rows, kind, notes } = await readMotFile(path, {
    expect: options.format && (options.format === "mot-results" ? "results" : "ground-truth"),
    video: frames ? { name: options.video?.name ?? name, frames } : undefined,
  });
  const sequence = {
    name,
    frames: frames ?? null,
    width: info.imWidth ?? null,
    height: info.imHeight ?? null,
    fps: info.frameRate ?? null,
    pictures: null,
    kind,
    pixelOrigin: 1 as const,
    rows: rows.map((row) => adjustRow(row, 1, options)),
    trackAttributes: new Map(),
  };
  const format = kind === "ground-truth" ? "mot" : "mot-results";
  return { format, sequences: [sequence], labels: [], notes, skipped: new Map() };
}

/** The boxes that a file, folder or zip of any format has for one video. */
export async function readRows(path: string, video: KnownVideo): Promise<{ rows: Row[]; notes: string[] }> {
  const { sequences, notes } = await readAnnotations(path, { video });
  return { rows: sequences[0]!.rows, notes };
}
