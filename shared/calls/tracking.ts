import { z } from "zod";
import { LINKERS } from "../detection.ts";
import { key, range } from "../edits/edit.ts";
import type { Device, Preset } from "../model-info.ts";
import { modelChoice, nothing, path, type Report } from "./call-group.ts";

export const trackingCalls = {
  findDevice: nothing,
  /** How long auto-tracking so many of the video's frames should take on this computer. */
  expectTrackingTime: z.object({ video: key, model: z.string(), frames: z.int().min(0) }),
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
  /** `measured` is false while the model has not run here, and the seconds are only a guess. */
  expectTrackingTime: { seconds: Record<Preset, number>; measured: boolean };
  autoTrack: Report;
}
