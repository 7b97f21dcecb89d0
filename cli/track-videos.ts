import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { EngineCalls } from "../shared/contract.ts";
import type { LinkerName } from "../shared/detection.ts";
import type { DeviceChoice, Preset } from "../shared/model-info.ts";
import type { Key } from "../shared/project/records.ts";
import type { Range } from "../shared/range.ts";
import { UserError } from "../shared/user-error.ts";
import { checkOutputFile, checkOutputFolder } from "./check-output.ts";
import { note, noteReport } from "./print.ts";
import { withProject } from "./with-project.ts";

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
  force: boolean;
}

/** A stream is standard output, or a pipe or device, which can be written to but never replaced. */
type Destination = { kind: "file" | "folder"; path: string } | { kind: "stream"; path?: string } | null;

function destinationOf(videoCount: number, { out, project }: TrackOptions): Destination {
  if (out === undefined) return project === undefined ? { kind: "stream" } : null;
  const stats = statSync(out, { throwIfNoEntry: false });
  if (videoCount > 1 || stats?.isDirectory() || /[/\\]$/.test(out)) return { kind: "folder", path: out };
  if (out === "-" || out === "/dev/stdout") return { kind: "stream" };
  return { kind: stats && !stats.isFile() ? "stream" : "file", path: out };
}

async function writeRows(engine: EngineCalls, videos: Key[], to: NonNullable<Destination>, force: boolean) {
  const format = "mot-results";
  if (to.kind !== "stream")
    return noteReport(
      await engine.exportFiles({ format, videos, out: resolve(to.path), oneFile: to.kind === "file", force }),
    );
  const folder = mkdtempSync(join(tmpdir(), "trackbench-"));
  try {
    const out = join(folder, "rows.txt");
    note(...(await engine.exportFiles({ format, videos, out, force })).notes);
    await pipeline(createReadStream(out), to.path ? createWriteStream(to.path) : process.stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function trackVideos(paths: string[], options: TrackOptions): Promise<void> {
  const { project, classes, model, preset, frames: range, linker, device, force } = options;
  const detections = options.detections && resolve(options.detections);
  const inputs = [...paths, project, detections, model].filter((path) => path !== undefined);
  const destination = destinationOf(paths.length, options);
  if (destination?.kind === "file") checkOutputFile(destination.path, force, inputs);
  if (destination?.kind === "folder") checkOutputFolder(destination.path);

  await withProject(
    project,
    async (engine, interrupted) => {
      // Every video is opened first, so that a wrong name does not wait for hours of tracking.
      const videos = new Set<Key>();
      for (const path of paths) {
        const { key, name, warning } = await engine.addVideo({ path: resolve(path) });
        if (destination?.kind === "folder")
          checkOutputFile(join(destination.path, `${name}.txt`), force, inputs);
        note(warning);
        videos.add(key);
      }
      for (const video of videos) {
        interrupted.throwIfAborted();
        const report = await engine.autoTrack({
          video,
          model,
          classes,
          range,
          preset,
          device,
          detections,
          linker,
        });
        if (interrupted.aborted)
          throw new UserError(
            project ? `Cancelled. Any tracks found so far are in ${project}.` : "Cancelled.",
          );
        noteReport(report);
      }
      if (destination) await writeRows(engine, [...videos], destination, force);
    },
    options.seqinfo === undefined ? ["decoder", "inference"] : ["inference"],
  );
}
