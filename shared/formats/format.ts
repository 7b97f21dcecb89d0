import type { Size } from "../box.ts";
import type { Dataset, KnownVideo, TrackAttributes } from "./annotations.ts";
import type { FormatName } from "./catalogue.ts";
import type { TextReader } from "./text/lines.ts";
import type { MotKind } from "./mot/mot-kinds.ts";
import type { PackedRows } from "./rows/packed-rows.ts";
import type { Reading } from "./reading/reading.ts";
import type { Row } from "./row.ts";

/** A disk or a zip, as a format sees it. */
export interface Files {
  /** A path as the user knows it, for messages. */
  shown(path: string): string;
  /** Passes a file's text through a reader. */
  feed<Result>(path: string, reader: TextReader<Result>): Promise<Result>;
  /** Enough of a file's beginning to tell its format. */
  head(path: string): Promise<string>;
  /** All of a file that goes with annotations, such as `seqinfo.ini`. */
  smallText(path: string): Promise<string>;
  /** The path of a file in a folder, whatever the case of its name, or null where there is none. */
  find(folder: string, name: string): Promise<string | null>;
  imageSize(path: string): Promise<Size | null>;
}

/** What is known of a video. */
export type Facts = Partial<KnownVideo> & { name: string };

/** One sequence as its files have it, before it is checked against its video. */
export interface Part {
  stated: Facts;
  /** The file that a row came from, as shown in messages. */
  fileOf: (row?: Row) => string;
  /** Gives the rows, with frames from 1 and pixels from 0. `known` adds what a given video tells. */
  rows: (known: Facts) => PackedRows;
  /** What the files call the first frame. */
  firstFrame: 0 | 1;
  /** The rest are for formats where they differ from the usual. */
  pixelOrigin?: 0 | 1;
  format?: FormatName;
  kind?: MotKind;
  trackAttributes?: TrackAttributes;
  /** Folders that may hold its images or its video, likeliest first. */
  pictures?: string[];
  /** The latest image that the files name, without its extension. It shows whether a folder is in step. */
  lastImage?: { frame: number; stem: string };
}

export interface OutputFile {
  path: string;
  /** A long one comes in pieces, which must all be taken before the next file is asked for. */
  text: string | Iterable<string>;
  /** Whether it only goes with the boxes, and is left out when just those are wanted. */
  side?: boolean;
}

/** What a row may have beyond its frame, ID and box. */
export type Feature = "ignore" | "score" | "visibility" | "occluded" | "label" | "motClass" | "attributes";

/** The steps of a path from an export's top. Each is a name, or a test that several may pass. */
export type FilePattern = (string | Pick<RegExp, "test">)[];

export interface Format {
  read(paths: string[], files: Files, reading: Reading): Promise<Part[]>;
  /** Sequences have names that are safe in a path. What the user should know is added to `notes`. */
  write(dataset: Dataset, notes: Set<string>): Iterable<OutputFile>;
  /** What it has no room for. Where that is the ignore flag, it is not given the ignored rows. */
  lacks: Feature[];
  /** Whether a box can stand in it with no track. */
  looseBoxes: boolean;
  /** Where a frame's image belongs. `alone` is whether the sequence is the only one. */
  imagePath?: (name: string, frame: number, alone: boolean) => string;
  /** Files of a sequence that would be misread if they stayed from an earlier export. */
  replaces?: (name: string) => FilePattern;
}

/** For formats in which no file depends on another. */
export const eachFile =
  (read: (path: string, files: Files, reading: Reading) => Promise<Part | Part[]>): Format["read"] =>
  async (paths, files, reading) => {
    const parts: (Part | Part[])[] = [];
    for (const path of paths) parts.push(await read(path, files, reading));
    return parts.flat();
  };

/** Tools that take one video want its files at the top, so only several get a folder each. */
export const ownFolder = (name: string, alone: boolean): string => (alone ? "" : `${name}/`);

export function* linesOf<Item>(
  items: Iterable<Item>,
  line: (item: Item) => string,
  head = "",
): Iterable<string> {
  yield head;
  for (const item of items) yield line(item);
}
