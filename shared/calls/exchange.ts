import { z } from "zod";
import type { Box, Size } from "../box.ts";
import { frame, key, range } from "../edits/edit.ts";
import { EXPORT_FORMAT_NAMES, SPLITS } from "../exchange/export-formats.ts";
import { EXISTING } from "../exchange/place-tracks.ts";
import { FORMAT_NAMES, type FormatName } from "../formats/catalogue.ts";
import type { Key } from "../project/records.ts";
import type { Range } from "../range.ts";
import type { Picture } from "../video.ts";
import { nothing, path, type Report } from "./call-group.ts";

/** What to read, and how. */
const reading = z.object({
  /** A file, folder or zip of annotations, or another project; or several, each going to the video of its name. */
  path: path.or(z.array(path).min(1)),
  format: z.enum(FORMAT_NAMES).optional(),
  /** The one video that is meant. Without it, names and pictures decide. */
  video: key.optional(),
  /** The video for a file that names none of the project's. By default its only one. */
  likelyVideo: key.optional(),
  /** Where to look for videos by name. By default beside the annotations. */
  videoFolder: path.optional(),
  pixelOrigin: z.literal([0, 1]).optional(),
  frameOffset: z.int().optional(),
  scale: z.number().min(0.001).max(1000).optional(),
});
export type Reading = z.infer<typeof reading>;

const exportChoice = z.object({
  format: z.enum(EXPORT_FORMAT_NAMES),
  /** All of them where absent, as for `labels`. */
  videos: z.array(key).optional(),
  labels: z.array(key).min(1).optional(),
  range: range.optional(),
  every: z.int().positive().optional(),
});
export type ExportChoice = z.infer<typeof exportChoice>;

export const exchangeCalls = {
  kindOfPath: z.object({ path }),
  /** Changes nothing, and needs no project. What it read is kept for the next calls, until `endPreview`. */
  previewImport: reading,
  previewFrame: z.object({ part: z.int().min(0), frame }),
  endPreview: nothing,
  /** Makes an empty project for an import, under a name that is free, and gives its path. */
  createProjectBeside: z.object({ path }),
  importFile: reading.extend({
    existing: z.enum(EXISTING).optional(),
    range: range.optional(),
    /** The boxes are a tracker's, so models may replace them. By default only where `format` is `mot-results`. */
    tracked: z.boolean().optional(),
  }),
  /** What the user should know before exporting. Finding the doubts can take longer than the export. */
  checkExport: exportChoice.extend({
    withDoubts: z.boolean().optional(),
    doubtSeconds: z.number().min(0).optional(),
  }),
  /** `out` is a folder, a zip, or a name with the format's extension. `oneFile` asks for the last under any name. */
  exportFiles: exportChoice.extend({
    out: path,
    oneFile: z.boolean().optional(),
    images: z.boolean().optional(),
    /** Gives each split a folder and a seqmap. Videos that are in none are for training. */
    splits: z.partialRecord(z.enum(SPLITS), z.array(key)).optional(),
    /** Writes a seqmap where there are no splits. */
    seqmap: z.boolean().optional(),
    force: z.boolean(),
  }),
};

/** One video's part of an import. */
export interface PartPreview {
  /** Where it would go. The key is null for a video that the import adds. */
  video: Size & { key: Key | null; name: string; frames: number; pixelAspect: number };
  tracks: number;
  boxes: number;
  /** Null where it has no box. */
  extent: Range | null;
  /** How many tracks that video has, and how many of their IDs the part uses too. */
  present: number;
  colliding: number;
}

export interface ImportPreview {
  format: FormatName | "project";
  pixelOrigin: 0 | 1;
  parts: PartPreview[];
  notes: string[];
}

export interface FramePreview {
  /** Null for a sequence without pictures. */
  picture: Picture | null;
  boxes: (Box & { id: number | null; ignore: boolean })[];
}

export interface ExportCheck {
  frames: number;
  tracks: number;
  unchecked: number;
  /** 0 unless they were asked for; null where they were not all found within `doubtSeconds`. */
  doubts: number | null;
  warnings: string[];
}

export interface ExchangeResults {
  /** A "sequence" is one folder of frames with annotations, so it can be opened as well as imported. */
  kindOfPath: "annotations" | "sequence" | "other";
  previewImport: ImportPreview;
  previewFrame: FramePreview;
  endPreview: void;
  createProjectBeside: string;
  importFile: Report;
  checkExport: ExportCheck;
  exportFiles: Report;
}
