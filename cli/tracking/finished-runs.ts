import type { ProjectSnapshot } from "../../shared/contract.ts";
import { sameName } from "../../shared/project/labels.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import type { Key } from "../../shared/project/records.ts";
import type { TrackOptions } from "./run-tracking.ts";

/** The project's videos in which a run has done what the options ask for. */
export function finishedVideos(
  { records: changes }: ProjectSnapshot,
  { frames, classes = [], model, preset }: TrackOptions,
): Set<Key> {
  const records = new RecordSet();
  records.apply(changes);
  const whole = records.all("run").filter((run) => {
    const last = Math.min(frames?.last ?? Infinity, records.get("video", run.video)?.frames ?? Infinity);
    const hasClass = (name: string) => run.classes.some((other) => sameName(other, name));
    return (
      run.first <= (frames?.first ?? 1) &&
      run.last >= last &&
      run.preset === preset &&
      run.model === (model ?? run.model) &&
      (run.classes.length === 0 || classes.every(hasClass))
    );
  });
  return new Set(whole.map(({ video }) => video));
}
