import type { Key } from "../../shared/project/records.ts";
import type { Doubt } from "../../shared/review/doubt.ts";
import { within } from "../../shared/review/work.ts";
import type { OpenProject } from "../project/open-project.ts";
import { reviewOf } from "./video-review.ts";

/** Doubts below this are too slight to warn of. */
const NOTABLE_SCORE = 0.1;

/** A video's unanswered doubts that are worth a warning, from the pictures read so far. Undefined if time ran out. */
export async function openDoubts(
  project: OpenProject,
  key: Key,
  hasTime: () => boolean,
): Promise<Pick<Doubt, "frame">[] | undefined> {
  const review = reviewOf(project, key);
  const found = await review.run((state, video) => within(review.reviewer.rank(state, video), hasTime));
  return found?.ranked.filter(({ score }) => score >= NOTABLE_SCORE);
}
