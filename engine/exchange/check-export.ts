import type { ExportCheck, ExportChoice } from "../../shared/calls/exchange.ts";
import type { Argument } from "../../shared/contract.ts";
import { count } from "../../shared/edits/wording.ts";
import { sample } from "../../shared/exchange/selection.ts";
import { trackEvalWarnings } from "../../shared/formats/mot/mot-classes.ts";
import { motClasses } from "../../shared/project/labels.ts";
import { markedFrames, type RecordReader } from "../../shared/project/record-set.ts";
import type { Key, Track } from "../../shared/project/records.ts";
import { ALL_FRAMES, holds, intersect, subtract } from "../../shared/range.ts";
import type { OpenProject } from "../project/open-project.ts";
import { openDoubts } from "../review/open-doubts.ts";

export const chosenVideos = (project: RecordReader, { videos }: ExportChoice): Key[] =>
  videos ? [...new Set(videos)] : project.all("video").map(({ key }) => key);

const chosenTracks = (
  project: RecordReader,
  video: Key,
  { labels, range = ALL_FRAMES }: ExportChoice,
): Track[] =>
  project
    .ofVideo("track", video)
    .filter(({ label, spans }) => (labels?.includes(label) ?? true) && intersect(spans, [range]).length > 0);

/** Counts what an export would hold, and how much of that nobody has checked. */
export async function checkExport(
  project: OpenProject,
  choice: Argument<"checkExport">,
): Promise<ExportCheck> {
  const { file } = project.session;
  const { range = ALL_FRAMES } = choice;
  let deadline: number | undefined;
  const hasTime = () =>
    performance.now() < (deadline ??= performance.now() + 1000 * (choice.doubtSeconds ?? Infinity));
  const check: ExportCheck = {
    frames: 0,
    tracks: 0,
    unchecked: 0,
    doubts: 0,
    warnings: exportWarnings(file, choice),
  };
  for (const key of chosenVideos(file, choice)) {
    const tracks = chosenTracks(file, key, choice);
    const checkedFrames = markedFrames(file, key, "checked");
    const isUnchecked = ({ spans, checked }: Track) =>
      subtract(subtract(intersect(spans, [range]), checked), checkedFrames).length > 0;
    check.frames += sample(project.session.video(key), choice).frames;
    check.tracks += tracks.length;
    check.unchecked += tracks.filter(isUnchecked).length;
    if (!choice.withDoubts || tracks.length === 0 || check.doubts === null) continue;
    const doubts = await openDoubts(project, key, hasTime);
    check.doubts = doubts ? check.doubts + doubts.filter(({ frame }) => holds(range, frame)).length : null;
  }
  return check;
}

/** Says where the tools that the format is for would not take the boxes as they are meant. */
export function exportWarnings(project: RecordReader, choice: ExportChoice): string[] {
  const videos = chosenVideos(project, choice);
  const labels = project.all("label");
  const classes = motClasses(labels);
  const inUse = new Set(
    videos.flatMap((video) => chosenTracks(project, video, choice)).map(({ label }) => label),
  );
  const classed = labels
    .filter(({ key }) => inUse.has(key))
    .map(({ key, name }) => ({ name, motClass: classes.get(key)! }));
  return [
    inUse.size === 0 &&
      choice.format !== "mot-results" &&
      `There is no track to export in ${videos.length === 1 ? "this video" : `these ${count(videos.length, "video")}`}.`,
    ...(choice.format === "mot" ? trackEvalWarnings(classed) : []),
    choice.format === "labels-with-ids" &&
      inUse.size > 1 &&
      `FairMOT and CSTrack train on one class, so all ${inUse.size} labels become class 0. Choose one label to leave the others out.`,
  ].filter((warning) => warning !== false);
}
