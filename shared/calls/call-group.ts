import { z } from "zod";
import { DEVICE_CHOICES, PRESETS } from "../model-info.ts";

type VisitPath = (path: string, mayBeId?: boolean) => string;

let visitPath: VisitPath | null = null;

/** A file or folder. Every such argument uses this schema, which is how the engine keeps a window within its reach. */
export const path = z
  .string()
  .min(1)
  .max(32_768)
  .overwrite((given) => visitPath?.(given) ?? given);

/** While `parse` runs, each `path` that it meets, however deep, is replaced by what `visit` makes of it. */
export function visitingPaths<T>(visit: VisitPath, parse: () => T): T {
  visitPath = visit;
  try {
    return parse();
  } finally {
    visitPath = null;
  }
}

/** The model store takes an unknown ID for a file in the current folder. */
const modelId = z
  .string()
  .regex(/^[^/\\]{1,255}$/)
  .overwrite((given) => visitPath?.(given, true) ?? given);

export const size = z.object({ width: z.int().min(1).max(16_384), height: z.int().min(1).max(16_384) });
export const nothing = z.void().or(z.null());

export const modelChoice = {
  /** An ID or a file. The job's default where absent. */
  model: modelId.or(path).optional(),
  preset: z.enum(PRESETS).default("balanced"),
  device: z.enum(DEVICE_CHOICES).default("auto"),
};

/** What a long call did, and whatever it assumed or left out, in sentences for the user. */
export interface Report {
  title: string;
  notes: string[];
}
