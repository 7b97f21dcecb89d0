import { z } from "zod";
import { DEVICE_CHOICES, PRESETS } from "../model-info.ts";

/** A file or folder. Every such argument uses this schema. */
export const path = z.string().min(1).max(32_768);
export const size = z.object({ width: z.int().min(1).max(16_384), height: z.int().min(1).max(16_384) });
export const nothing = z.void().or(z.null());

export const modelChoice = {
  /** An ID or a file. The job's default where absent. */
  model: path.optional(),
  preset: z.enum(PRESETS).default("balanced"),
  device: z.enum(DEVICE_CHOICES).default("auto"),
};

/** What a long call did, and whatever it assumed or left out, in sentences for the user. */
export interface Report {
  title: string;
  notes: string[];
}
