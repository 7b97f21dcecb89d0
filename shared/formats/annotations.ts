import type { Size } from "../box.ts";
import type { Attribute, NamedValue } from "../project/records.ts";
import type { FormatName } from "./catalogue.ts";
import type { MotKind } from "./mot/mot-kinds.ts";
import type { PackedRows } from "./rows/packed-rows.ts";
import type { Row } from "./row.ts";

export interface LabelFacts {
  name: string;
  motClass: number | null;
  attributes: Attribute[];
}

/** A video that boxes belong to. */
export interface KnownVideo extends Size {
  name: string;
  frames: number;
  fps: number;
}

/** The attributes that hold for a whole track, by its ID. */
export type TrackAttributes = ReadonlyMap<number, readonly NamedValue[]>;

/** One video's part of what was read. A fact is null where neither the files nor a given video tell it. */
export interface Sequence {
  name: string;
  frames: number | null;
  width: number | null;
  height: number | null;
  fps: number | null;
  /** The path of its video or folder of images, where that lies with the annotations and outside a zip. */
  pictures: string | null;
  /** Where pictures lie with it and are not offered, a sentence that says why. */
  picturesProblem?: string;
  kind: MotKind;
  /** What the file was taken to call the first pixel. The rows count from 0 whatever it is. */
  pixelOrigin: 0 | 1;
  /** Every box, those between keyframes too, in any order. */
  rows: PackedRows;
  trackAttributes: TrackAttributes;
}

/** All that a file, folder or zip holds. */
export interface Annotations {
  format: FormatName;
  sequences: Sequence[];
  /** Every label that the files declare or a row names, with every attribute that its rows and tracks have. */
  labels: LabelFacts[];
  /** What was assumed and what was left out, in whole sentences. */
  notes: string[];
  /** How many shapes of each kind, such as "polygon", are not boxes and were left out. The notes say so too. */
  skipped: ReadonlyMap<string, number>;
}

/** A row to write. Its label is one of the dataset's. */
export interface LabelledRow extends Row {
  label: string;
  motClass: number;
}

export interface OutSequence extends KnownVideo {
  /** By rising frame. They are gone through once. */
  rows: Iterable<LabelledRow>;
  /** When a frame is shown, in seconds from the first. Without it, frames are taken to be evenly spaced. */
  timeOf?: (frame: number) => number;
  trackAttributes: TrackAttributes;
}

/** What is written. */
export interface Dataset {
  labels: (LabelFacts & { motClass: number })[];
  sequences: OutSequence[];
}
