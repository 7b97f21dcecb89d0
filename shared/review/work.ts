/** A computation that yields wherever it may be put aside, so that whoever runs it can keep answering calls. */
export type Work<Result> = Generator<void, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** The same work, given up as soon as `hasTime` says no. */
export function* within<Result>(work: Work<Result>, hasTime: () => boolean): Work<Result | undefined> {
  while (hasTime()) {
    const step = work.next();
    if (step.done) return step.value;
    yield;
  }
  return undefined;
}
