import { join } from "node:path";
import type { Report } from "../../shared/calls/call-group.ts";
import type { Argument } from "../../shared/contract.ts";
import { count } from "../../shared/edits/wording.ts";
import { EXPORT_FORMATS, isPictureFormat, SPLITS, type Split } from "../../shared/exchange/export-formats.ts";
import type { Dataset } from "../../shared/formats/annotations.ts";
import type { FormatName } from "../../shared/formats/catalogue.ts";
import type { FilePattern } from "../../shared/formats/format.ts";
import { motClasses } from "../../shared/project/labels.ts";
import type { Key } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import { meansOneFile, writeLayout, writeOneFile } from "../annotation-files/write-annotations.ts";
import { writeFolderOrZip } from "../annotation-files/write-folder.ts";
import type { JobControls } from "../jobs.ts";
import type { OpenProject } from "../project/open-project.ts";
import type { Decoder } from "../video/decoder.ts";
import { refuseClashes, writeWhole } from "../write-whole.ts";
import { chosenVideos, exportWarnings } from "./check-export.ts";
import { Clip } from "./clip.ts";
import { ExportFolder, type Group, type Tally } from "./export-folder.ts";
import { writeCrops } from "./write-crops.ts";
import { writeFilm, writeFilms } from "./write-films.ts";
import { refuseLeak, writeFrameMap, writeSeqmaps } from "./write-lists.ts";
import { writeTrainingSet } from "./write-training-set.ts";

type Request = Argument<"exportFiles">;
type Labels = Dataset["labels"];

const PICTURE_WRITERS = { "labels-with-ids": writeTrainingSet, reid: writeCrops, mp4: writeFilms };

/** Writes a dataset, whole or not at all. */
export async function exportFiles(
  project: OpenProject,
  decoder: Decoder,
  request: Request,
  job: JobControls,
): Promise<Report> {
  const { session, files } = project;
  const { format, out, force } = request;
  const keys = chosenVideos(session.file, request);
  const oneFile =
    request.oneFile ??
    (isPictureFormat(format) ? format === "mp4" && /\.mp4$/i.test(out) : meansOneFile(out, format));
  refuseImpossible(request, keys, oneFile);
  const videos = [];
  for (const key of keys) {
    videos.push(await files.counted(key));
    // A video that is missing must not come to light after hours of work on the others.
    if (request.images || isPictureFormat(format)) await files.locate(key);
  }

  const clips = videos.map((video) => new Clip(session.file, video, request, job));
  const classes = motClasses(session.file.all("label"));
  const labels = session.file
    .all("label")
    .filter(({ key }) => request.labels?.includes(key) ?? true)
    .map(({ key, name, attributes }) => ({ name, attributes, motClass: classes.get(key)! }));
  const warnings = exportWarnings(session.file, request);
  for (const clip of format === "csv" ? clips.filter(({ video }) => video.path !== null) : []) {
    const path = await files.locate(clip.video.key).catch(() => null);
    if (path) clip.times = await decoder.times(path);
    else warnings.push(`${clip.video.name} was not found, so its times take the frame rate to be even.`);
  }
  const options = { force, signal: job.signal, replaces: [] as FilePattern[] };
  const folderAt = (draft: string) => new ExportFolder(project, decoder, { draft, out, ...options });

  let tally: Tally;
  if (!oneFile)
    tally = await writeFolderOrZip(out, options, (draft) =>
      fill(folderAt(draft), bySplit(clips, request), labels, request),
    );
  else if (isPictureFormat(format))
    tally = {
      boxes: await writeWhole(out, force, (draft) => writeFilm(folderAt(draft), clips[0]!, "")),
      notes: [],
    };
  else tally = await writeOneFile(out, format, datasetOf(clips, labels), options);

  const estimated = clips.reduce((sum, clip) => sum + clip.estimated, 0);
  const cut = clips.find(({ sampling }) => sampling.sourceOf(2) !== 2)?.sampling;
  const notes = [
    ...warnings,
    ...tally.notes,
    estimated > 0 &&
      `The visibility of ${count(estimated, "box", "boxes")} is estimated from overlap and the picture's edge.`,
    cut !== undefined &&
      `Frames 1, 2 and so on are the video's ${cut.sourceOf(1)}, ${cut.sourceOf(2)} and so on${oneFile ? "" : ", as source-frames.csv lists"}.`,
  ];
  return {
    title: `Exported ${count(tally.boxes, "box", "boxes")} to ${out}`,
    notes: notes.filter((note) => note !== false),
  };
}

function refuseImpossible(
  { format, out, images, splits, seqmap }: Request,
  videos: Key[],
  oneFile: boolean,
): void {
  const facts = EXPORT_FORMATS[format];
  if (videos.length === 0) throw new UserError("The project has no video to export.");
  if (oneFile && videos.length > 1 && !facts.manyVideos)
    throw new UserError(`${count(videos.length, "video")} cannot share the file ${out}. Give a folder.`);
  if (oneFile && (images || splits || seqmap))
    throw new UserError(`Images, splits and seqmaps do not fit in the file ${out}. Give a folder or a zip.`);
  if (images && !facts.images && !isPictureFormat(format))
    throw new UserError(`The ${format} format has no place for images. Choose another, such as mot.`);
  const assigned = Object.values(splits ?? {}).flatMap((keys) => [...new Set(keys)]);
  if (new Set(assigned).size < assigned.length)
    throw new UserError(
      "A video is in two splits, so a model would be tested on what it learned. Keep it in one.",
    );
}

function bySplit(clips: Clip[], { splits }: Request): Group[] {
  if (!splits) return [{ split: null, clips }];
  const splitOf = ({ video }: Clip): Split =>
    SPLITS.find((split) => splits[split]?.includes(video.key)) ?? "train";
  return SPLITS.map((split) => ({ split, clips: clips.filter((clip) => splitOf(clip) === split) })).filter(
    (group) => group.clips.length > 0,
  );
}

const datasetOf = (clips: Clip[], labels: Labels): Dataset => ({
  labels,
  sequences: clips.map((clip) => clip.sequence),
});

async function fill(folder: ExportFolder, groups: Group[], labels: Labels, request: Request): Promise<Tally> {
  const { format, images = false, splits, seqmap } = request;
  refuseLeak(folder.out, groups);
  const tally = await (isPictureFormat(format)
    ? PICTURE_WRITERS[format](folder, groups)
    : writeAnnotations(folder, groups, { format, labels, images }));
  if (splits || seqmap) await writeSeqmaps(folder, groups);
  await writeFrameMap(folder, groups);
  return tally;
}

async function writeAnnotations(
  folder: ExportFolder,
  groups: Group[],
  { format, labels, images }: { format: FormatName; labels: Labels; images: boolean },
): Promise<Tally> {
  const tally: Tally = { boxes: 0, notes: [] };
  const places = new Map<Clip, (frame: number) => string>();
  for (const { split, clips } of groups) {
    const written = await writeLayout(
      folder.pathOf(split ?? ""),
      format,
      datasetOf(clips, labels),
      folder.signal,
    );
    tally.boxes += written.boxes;
    tally.notes.push(...written.notes.map((note) => (split ? `${split}: ${note}` : note)));
    folder.replaces.push(...written.replaces.map((pattern) => [split ?? "", ...pattern]));
    for (const [index, clip] of clips.entries()) {
      folder.names.set(clip, written.names[index]!);
      places.set(clip, (frame) => join(split ?? "", written.imagePath(index, frame)));
    }
  }
  if (!images) return tally;
  await refuseClashes(folder.draft, folder.out, folder.force);
  for (const [clip, placeOf] of places) await folder.writeFrames(clip, placeOf);
  return tally;
}
