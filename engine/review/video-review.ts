import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { Reviewer } from "../../shared/review/reviewer.ts";
import type { Work } from "../../shared/review/work.ts";
import { UserError } from "../../shared/user-error.ts";
import type { OpenProject } from "../project/open-project.ts";
import { inTurn } from "../video/in-turn.ts";
import { loadColours } from "./colour-cache.ts";
import { inSlices } from "./in-slices.ts";

/** A video's reviewer in an open project, which does one piece of work at a time. */
export class VideoReview {
  readonly reviewer: Reviewer;
  private readonly inTurn = inTurn();

  constructor(
    readonly project: OpenProject,
    readonly key: Key,
  ) {
    this.reviewer = new Reviewer(loadColours(project.session.video(key)));
  }

  /** The work stops with an error once `isWanted` says no. */
  run<Result>(
    work: (project: ProjectState, video: Video) => Work<Result>,
    isWanted = () => true,
  ): Promise<Result> {
    const { session } = this.project;
    const revision = () => {
      if (!isWanted()) throw new UserError("The review was stopped.");
      return session.file.revision;
    };
    return this.inTurn(() => inSlices(revision, () => work(session.file, session.video(this.key))));
  }
}

const reviews = new WeakMap<OpenProject, Map<Key, VideoReview>>();

export function reviewOf(project: OpenProject, video: Key): VideoReview {
  const known = reviews.get(project) ?? new Map<Key, VideoReview>();
  reviews.set(project, known);
  if (!known.has(video)) known.set(video, new VideoReview(project, video));
  return known.get(video)!;
}
