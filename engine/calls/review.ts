import type { Looked, reviewCalls } from "../../shared/calls/review.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { continuationsOf } from "../../shared/review/look-alikes/continuations.ts";
import type { Reviewer } from "../../shared/review/reviewer.ts";
import { similarityOf } from "../../shared/review/look-alikes/similarity.ts";
import type { Work } from "../../shared/review/work.ts";
import { UserError } from "../../shared/user-error.ts";
import type { EngineParts } from "../engine-parts.ts";
import { ColourReader } from "../review/colour-reader.ts";
import { reviewOf, type VideoReview } from "../review/video-review.ts";

/** On a long video, a call gives what it has after about this long, and the next call goes on. */
const PATIENCE_MILLISECONDS = 2500;

export function reviewHandlers(parts: EngineParts): Handlers<typeof reviewCalls> {
  const readers = new WeakMap<VideoReview, ColourReader>();
  let latest: ColourReader | undefined;
  let [pauses, isPaused] = [0, false];
  parts.onClose(async () => await latest?.close());

  /** Only the video that was last asked about has its pictures read, and only while no job needs the processor. */
  async function review<Result extends object>(
    key: Key,
    wait: boolean,
    work: (
      reviewer: Reviewer,
      project: ProjectState,
      video: Video,
      hasTime: () => boolean,
    ) => Work<Result & Partial<Looked>>,
    isWanted = () => true,
  ) {
    const project = parts.project();
    const own = reviewOf(project, key);
    const isOpen = () => parts.current === project;
    const reader: ColourReader =
      readers.get(own) ??
      new ColourReader(own, parts.host, isOpen, () => latest === reader && !isPaused && !parts.jobs.current);
    readers.set(own, (latest = reader));
    isPaused = false;
    const looked = await reader.catchUp(wait);
    const result = await own.run(
      (state, video) => {
        const deadline = performance.now() + PATIENCE_MILLISECONDS;
        return work(own.reviewer, state, video, () => wait || performance.now() < deadline);
      },
      () => isOpen() && isWanted(),
    );
    return { ...result, ...looked, looked: Math.min(looked.looked, result.looked ?? 1) };
  }

  return {
    doubts({ video: key, limit, wait }) {
      const since = pauses;
      return review(
        key,
        wait,
        (reviewer, project, video, hasTime) => reviewer.queue(project, video, limit, hasTime),
        () => pauses === since,
      );
    },
    pauseReview() {
      pauses++;
      isPaused = true;
    },
    continuations({ track, limit }) {
      const key = parts.project().session.file.get("track", track)?.video;
      if (key === undefined) throw new UserError("That track no longer exists.");
      return review(key, false, (reviewer, project, video, hasTime) =>
        continuationsOf(reviewer, project, video, track, limit, hasTime),
      );
    },
    similarity: ({ video: key, ...choice }) =>
      review(key, false, (reviewer, project, video) =>
        similarityOf(reviewer.settingOf(project, video), project, choice),
      ),
  };
}
