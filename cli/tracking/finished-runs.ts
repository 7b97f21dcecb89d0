import { sameName } from "../../shared/project/labels.ts";
import type { RecordReader } from "../../shared/project/record-set.ts";
import type { Key, Run } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";

/** The project's videos in which a run has done all of this. No classes stands for every class. */
export function finishedVideos(
  records: RecordReader,
  { frames, classes, model, preset }: Pick<Run, "classes" | "model" | "preset"> & { frames?: Range },
): Set<Key> {
  const whole = records.all("run").filter((run) => {
    const last = Math.min(frames?.last ?? Infinity, records.get("video", run.video)?.frames ?? Infinity);
    const hasClass = (name: string) => run.classes.some((other) => sameName(other, name));
    return (
      run.first <= (frames?.first ?? 1) &&
      run.last >= last &&
      run.preset === preset &&
      run.model === model &&
      (run.classes.length === 0 || (classes.length > 0 && classes.every(hasClass)))
    );
  });
  return new Set(whole.map(({ video }) => video));
}
