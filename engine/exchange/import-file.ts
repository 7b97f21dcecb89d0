import { basename, dirname, extname, resolve } from "node:path";
import type { Report } from "../../shared/calls/call-group.ts";
import type { Argument } from "../../shared/contract.ts";
import { importRows } from "../../shared/edits/import-rows.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Row } from "../../shared/formats/row.ts";
import type { Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import { readMotFile } from "../annotation-files/read-mot-file.ts";
import { findSeqinfo, readSeqinfo } from "../annotation-files/read-seqinfo.ts";
import type { JobControls } from "../jobs.ts";
import type { OpenProject } from "../open-project.ts";

/** Adds a MOT file's tracks to a video as one undo step. Nothing changes unless the whole file is sound. */
export async function importFile(
  project: OpenProject,
  request: Argument<"importFile">,
  { signal, report }: JobControls,
): Promise<Report> {
  const { session, files } = project;
  const { path, format, existing } = request;
  session.file.lock();
  const seqinfo = findSeqinfo(path);
  const described = request.video === undefined && seqinfo !== null ? readSeqinfo(seqinfo) : {};
  const key = request.video ?? videoMeant(session.file.all("video"), path, described.name)?.key;
  const known = key === undefined ? undefined : await files.counted(key);

  report({ stage: "Reading" });
  const expect = format && (format === "mot" ? "ground-truth" : "results");
  const limit =
    known ??
    (described.seqLength
      ? { name: described.name ?? "its sequence", frames: described.seqLength }
      : undefined);
  const { rows, kind, notes } = await readMotFile(path, { expect, video: limit });
  if (kind === "detections")
    throw new UserError(
      `${path} holds detections, which have no IDs. Link them with: trackbench track --detections ${path}`,
    );
  signal.throwIfAborted();

  if (!known && seqinfo === null)
    notes.push(
      "With no video and no seqinfo.ini, the length and picture size are those that the boxes reach.",
    );
  const video =
    known ??
    (await (seqinfo === null ? files.addBare(sequenceAround(rows, path)) : files.addSequence(seqinfo)));
  report({ stage: "Saving" });
  return session.commitJob({ video: video.key, frame: null, long: true }, (draft) => {
    const added = importRows(draft, rows, {
      video: video.key,
      existing,
      source: format === "mot-results" ? "tracked" : "imported",
    });
    const title = `Imported ${count(added.tracks, "track")} with ${count(rows.length, "box", "boxes")} into ${video.name}`;
    return { title, notes: [...notes, ...added.notes] };
  });
}

/** Undefined where the file is of a sequence that the project does not have yet. */
function videoMeant(videos: Video[], path: string, sequenceName: string | undefined): Video | undefined {
  const named = videos.find(({ name }) => name === (sequenceName ?? sequenceNameOf(path)));
  if (named) return named;
  // A lone video is meant, unless it is a bare sequence and the file says that it is of another.
  if (videos.length === 1 && (sequenceName === undefined || videos[0]!.path !== null)) return videos[0];
  if (videos.length === 0 || sequenceName !== undefined) return undefined;
  throw new UserError(
    `The project has ${count(videos.length, "video")}. Say which one ${path} belongs to, with --video.`,
  );
}

/** Ground truth lies in `<sequence>/gt/gt.txt`; results are called `<sequence>.txt`. */
function sequenceNameOf(path: string): string {
  const stem = basename(path, extname(path));
  if (stem.toLowerCase() !== "gt") return stem;
  const folder = dirname(resolve(path));
  return basename(basename(folder).toLowerCase() === "gt" ? dirname(folder) : folder);
}

function sequenceAround(rows: Row[], path: string) {
  const highest = (value: (row: Row) => number) =>
    Math.ceil(rows.reduce((top, row) => Math.max(top, value(row)), 1));
  return {
    name: sequenceNameOf(path),
    frames: highest((row) => row.frame),
    width: highest((row) => row.x + row.width),
    height: highest((row) => row.y + row.height),
  };
}
