import { setImmediate } from "node:timers/promises";
import type { Work } from "../../shared/review/work.ts";

/** The longest that saving and pictures wait for review, but for one step of its work. */
const SLICE_MILLISECONDS = 4;

/** Does work a slice at a time, and starts it again whenever the revision has changed in between. */
export async function inSlices<Result>(
  revisionNow: () => number,
  start: () => Work<Result>,
): Promise<Result> {
  let [revision, work] = [revisionNow(), start()];
  for (;;) {
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end;) {
      const step = work.next();
      if (step.done) return step.value;
    }
    await setImmediate();
    if (revision !== revisionNow()) [revision, work] = [revisionNow(), start()];
  }
}
