import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { EngineCalls } from "../../shared/contract.ts";
import type { Key } from "../../shared/project/records.ts";
import { checkOutputFile, checkOutputFolder } from "../options/check-output.ts";
import { note, noteReport } from "../terminal/print.ts";
import { withProject } from "../with-project.ts";
import { runTracking, type TrackOptions } from "./run-tracking.ts";

/** A stream is standard output, or a pipe or device, which can be written to but never replaced. */
type Destination = { kind: "file" | "folder"; path: string } | { kind: "stream"; path?: string } | null;

function destinationOf({ out, project }: TrackOptions): Destination {
  if (out === undefined) return project === undefined ? { kind: "stream" } : null;
  const stats = statSync(out, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[/\\]$/.test(out)) return { kind: "folder", path: out };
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

/** `path` is a video, a sequence of images or a seqinfo.ini. */
export async function trackOne(path: string, options: TrackOptions): Promise<void> {
  const { project, detections, model, force } = options;
  const inputs = [path, project, detections, model].filter((input) => input !== undefined);
  const destination = destinationOf(options);
  if (destination?.kind === "file") checkOutputFile(destination.path, force, inputs);
  if (destination?.kind === "folder") checkOutputFolder(destination.path);

  await withProject(
    project,
    async (engine, interrupted) => {
      const { key, name, warning } = await engine.addVideo({ path: resolve(path) });
      if (destination?.kind === "folder")
        checkOutputFile(join(destination.path, `${name}.txt`), force, inputs);
      note(warning);
      noteReport(await runTracking(engine, key, options, interrupted));
      if (destination) await writeRows(engine, [key], destination, force);
    },
    options.seqinfo === undefined ? ["decoder", "inference"] : ["inference"],
  );
}
