import { z } from "zod";
import { key } from "../edits/edit.ts";
import { path, type Report } from "./call-group.ts";

export const EXPORT_FORMATS = ["mot", "mot-results"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const exchangeCalls = {
  /** Without `video`: the project's only one, else the sequence that the file lies in or describes. */
  importFile: z.object({
    path,
    video: key.optional(),
    format: z.enum(EXPORT_FORMATS).optional(),
    /** Needed where an ID is already in use: give the incoming track a new one, or replace all tracks. */
    existing: z.enum(["renumber", "replace"]).optional(),
  }),
  /** `out` is a folder, or for one video a name ending in `.txt`. `oneFile` asks for the latter under any name. */
  exportFiles: z.object({
    format: z.enum(EXPORT_FORMATS),
    out: path,
    videos: z.array(key).optional(),
    oneFile: z.boolean().optional(),
    images: z.boolean().optional(),
    force: z.boolean(),
  }),
  /** What the user should know before exporting. */
  exportWarnings: z.object({ videos: z.array(key) }),
};

export interface ExchangeResults {
  importFile: Report;
  exportFiles: Report;
  exportWarnings: string[];
}
