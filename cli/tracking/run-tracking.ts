import { resolve } from "node:path";
import type { Report } from "../../shared/calls/call-group.ts";
import type { EngineCalls } from "../../shared/contract.ts";
import type { LinkerName } from "../../shared/detection.ts";
import type { DeviceChoice, Preset } from "../../shared/model-info.ts";
import type { Key } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";

export interface TrackOptions {
  out?: string;
  project?: string;
  classes?: string[];
  model?: string;
  preset: Preset;
  frames?: Range;
  detections?: string;
  seqinfo?: string;
  linker?: LinkerName;
  device: DeviceChoice;
  /** Every `of`th video, starting with the `number`th. */
  shard?: { number: number; of: number };
  force: boolean;
}

/** Tracks one video of the open project. A run that was interrupted is a failure, since it is not whole. */
export async function runTracking(
  engine: EngineCalls,
  video: Key,
  { project, classes, model, preset, frames: range, detections, linker, device }: TrackOptions,
  interrupted: AbortSignal,
): Promise<Report> {
  interrupted.throwIfAborted();
  const report = await engine.autoTrack({
    video,
    model,
    classes,
    range,
    preset,
    device,
    detections: detections && resolve(detections),
    linker,
  });
  if (interrupted.aborted)
    throw new UserError(project ? `Cancelled. Any tracks found so far are in ${project}.` : "Cancelled.");
  return report;
}
