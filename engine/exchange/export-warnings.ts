import { count } from "../../shared/edits/wording.ts";
import { motClasses } from "../../shared/project/labels.ts";
import type { RecordReader } from "../../shared/project/record-set.ts";
import type { Key } from "../../shared/project/records.ts";

/** Names the labels whose boxes TrackEval would not score in these videos' ground truth. */
export function exportWarnings(project: RecordReader, videos: readonly Key[]): string[] {
  const labels = project.all("label");
  const classes = motClasses(labels);
  const tracks = project.all("track").filter(({ video }) => videos.includes(video));
  const used = labels.filter(({ key }) => tracks.some(({ label }) => label === key));
  const named = (passes: (motClass: number) => boolean) =>
    used
      .filter(({ key }) => passes(classes.get(key)!))
      .map(({ key, name }) => `${name} (class ${classes.get(key)})`)
      .join(", ");
  const [unscored, unknown] = [named((motClass) => motClass > 1), named((motClass) => motClass > 13)];
  return [
    tracks.length === 0 &&
      `There is no track in ${videos.length === 1 ? "this video" : `these ${count(videos.length, "video")}`}.`,
    unscored !== "" && `TrackEval scores only class 1, so not ${unscored}.`,
    unknown !== "" && `In MOT17 mode TrackEval refuses classes above 13: ${unknown}.`,
  ].filter((warning) => warning !== false);
}
