import type { Preview } from "../../shared/edits/by-model/apply-run.ts";
import { Draft } from "../../shared/edits/draft.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Change } from "../../shared/project/records.ts";

/** Writes what a job has found so far into a draft. */
export type WriteJob<T> = (draft: Draft, preview: Preview | undefined) => T;

/** A job's tracks laid over the saved ones, to be seen and edited before the job ends. */
export class JobLayer {
  readonly draft: Draft;
  changes: Change[];

  constructor(
    saved: ProjectState,
    readonly write: WriteJob<unknown>,
    earlier: JobLayer | null,
  ) {
    this.draft = new Draft(saved);
    write(this.draft, earlier?.preview);
    this.changes = this.draft.patch().changes;
    // Tracks that the job will replace are hidden, but stay known to edits, so that their IDs are not given out again.
    for (const change of this.changes) if (!change.after) this.draft.revert(change);
  }

  get preview(): Preview {
    const tracks = this.changes.flatMap((change) =>
      change.kind === "track" && change.after ? [change.after] : [],
    );
    return { tracks, read: this.draft.read };
  }

  /** Whether its tracks must be worked out again: they share a record or an ID with these, or may refer to one. */
  clashesWith(changes: Change[]): boolean {
    const keys = new Set(this.changes.map(({ key }) => key));
    const ids = new Set(this.preview.tracks.map(({ id }) => id));
    return changes.some((change) =>
      change.kind === "track"
        ? keys.has(change.key) || ids.has(change.after?.id ?? -1)
        : change.kind !== "decision",
    );
  }

  /** Lets saved records show in place of the job's version of them. False where it had none of them. */
  yieldTo(saved: Change[]): boolean {
    const keys = new Set(saved.map(({ key }) => key));
    if (!this.changes.some(({ key }) => keys.has(key))) return false;
    for (const change of saved) this.draft.revert(change);
    this.changes = this.changes.filter(({ key }) => !keys.has(key));
    return true;
  }
}
