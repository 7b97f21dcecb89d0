import { z } from "zod";
import { LINKERS } from "../detection.ts";
import { key, range } from "../edits/edit.ts";
import type { Device } from "../model-info.ts";
import { modelChoice, nothing, path, type Report } from "./call-group.ts";

export const trackingCalls = {
  findDevice: nothing,
  /** Resolves when the run has finished or was cancelled, and what it found is saved. */
  autoTrack: z.object({
    video: key,
    ...modelChoice,
    /** Class names. Where absent: "person" if the model knows it, else all. Empty is all. */
    classes: z.array(z.string()).optional(),
    range: range.optional(),
    /** A MOT detections file to link, in place of a model. */
    detections: path.optional(),
    linker: z.enum(LINKERS).optional(),
  }),
};

export interface TrackingResults {
  findDevice: Device;
  autoTrack: Report;
}
