import { createWriteStream } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import filenamify from "filenamify";
import type { Report } from "../../shared/calls/call-group.ts";
import type { ExportFormat } from "../../shared/calls/exchange.ts";
import type { Argument } from "../../shared/contract.ts";
import { count } from "../../shared/edits/wording.ts";
import { motClassName } from "../../shared/formats/mot-classes.ts";
import { formatMotRow } from "../../shared/formats/mot-writer.ts";
import { formatSeqinfo } from "../../shared/formats/seqinfo.ts";
import { exportRows } from "../../shared/project/export-rows.ts";
import { motClasses } from "../../shared/project/labels.ts";
import type { Label, Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import type { JobControls } from "../jobs.ts";
import type { OpenProject } from "../open-project.ts";
import type { Decoder } from "../video/decoder.ts";
import { writeWhole } from "../write-whole.ts";
import { exportWarnings } from "./export-warnings.ts";

const WRITE_CHARACTERS = 2 ** 16;

interface Tally {
  boxes: number;
  estimated: number;
  leftOut: number;
}

export async function exportFiles(
  project: OpenProject,
  decoder: Decoder,
  request: Argument<"exportFiles">,
  job: JobControls,
): Promise<Report> {
  const { session, files } = project;
  const { format, out, images, force } = request;
  const keys = request.videos ?? session.file.all("video").map(({ key }) => key);
  if (keys.length === 0) throw new UserError("The project has no video to export.");
  const oneFile = request.oneFile ?? extname(out).toLowerCase() === ".txt";
  if (oneFile && keys.length > 1)
    throw new UserError(`${count(keys.length, "video")} cannot share the file ${out}. Give a folder.`);
  if (images && (oneFile || format !== "mot"))
    throw new UserError("Images go only with the mot format, in a folder.");

  const tally: Tally = { boxes: 0, estimated: 0, leftOut: 0 };
  const writeRows = (video: Video, path: string) =>
    pipeline(lines(project, video, format, tally, job), createWriteStream(path, { flush: true }), {
      signal: job.signal,
    });

  async function writeSequence(video: Video, folder: string, name: string) {
    await mkdir(join(folder, "gt"), { recursive: true });
    await writeRows(video, join(folder, "gt", "gt.txt"));
    await writeFile(join(folder, "seqinfo.ini"), formatSeqinfo({ ...video, name }));
    const labels = labelsFile(session.file.all("label"));
    if (labels !== null) await writeFile(join(folder, "gt", "labels.txt"), labels);
    if (!images) return;
    await mkdir(join(folder, "img1"));
    const frames = Array.from({ length: video.frames }, (_, index) => index + 1);
    const onProgress = (done: number) =>
      job.report({ stage: `Writing the images of ${video.name}`, done, total: video.frames });
    await decoder.writeFrames(
      await files.locate(video.key),
      frames,
      join(folder, "img1"),
      "jpg",
      onProgress,
      job.signal,
    );
    job.signal.throwIfAborted();
  }

  await writeWhole(out, force, async (draft) => {
    if (oneFile) return writeRows(await files.counted(keys[0]!), draft);
    await mkdir(draft);
    const names = new Set<string>();
    for (const key of keys) {
      const video = await files.counted(key);
      let name = filenamify(video.name, { replacement: "_", maxLength: 200 });
      if (names.has(name.toLowerCase())) name += `-${key}`;
      names.add(name.toLowerCase());
      await (format === "mot"
        ? writeSequence(video, join(draft, name), name)
        : writeRows(video, join(draft, `${name}.txt`)));
    }
  });

  const notes = [
    ...(format === "mot" ? exportWarnings(session.file, keys) : []),
    tally.estimated > 0 &&
      `The visibility of ${count(tally.estimated, "box", "boxes")} is estimated from overlap and the picture's edge.`,
    tally.leftOut > 0 &&
      `Results have no ignore flag, so ${count(tally.leftOut, "ignored box was", "ignored boxes were")} left out.`,
  ];
  return {
    title: `Exported ${count(tally.boxes, "box", "boxes")} to ${out}`,
    notes: notes.filter((note) => note !== false),
  };
}

function* lines(
  { session }: OpenProject,
  video: Video,
  format: ExportFormat,
  tally: Tally,
  job: JobControls,
): Generator<string> {
  let text = "";
  for (const { frame, rows, estimated } of exportRows(session.file, video, format === "mot")) {
    const written = format === "mot" ? rows : rows.filter(({ ignore }) => !ignore);
    for (const row of written) text += formatMotRow(row, format);
    tally.boxes += written.length;
    tally.leftOut += rows.length - written.length;
    tally.estimated += estimated;
    if (text.length < WRITE_CHARACTERS) continue;
    job.report({ stage: `Writing ${video.name}`, done: frame, total: video.frames });
    yield text;
    text = "";
  }
  yield text;
}

/** Line N names class N. Null where MOT's own names already say it all. */
function labelsFile(labels: Label[]): string | null {
  const classes = motClasses(labels);
  if (labels.every(({ key, name }) => name === motClassName(classes.get(key)!))) return null;
  const nameOf = (motClass: number) =>
    labels.find(({ key }) => classes.get(key) === motClass)?.name ?? motClassName(motClass);
  return Array.from(
    { length: Math.max(...classes.values()) },
    (_, index) => `${nameOf(index + 1).replace(/\s+/g, " ")}\n`,
  ).join("");
}
