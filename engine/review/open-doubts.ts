import type { Key } from "../../shared/project/records.ts";
import type { Doubt } from "../../shared/review/doubt.ts";
import type { OpenProject } from "../project/open-project.ts";
import { reviewOf } from "./video-review.ts";

/** Doubts below this are too slight to warn of. */
const NOTABLE_SCORE = 0.1;

/** A video's unanswered doubts that are worth a warning, from the pictures that have been read so far. */
export async function openDoubts(project: OpenProject, key: Key): Promise<Pick<Doubt, "frame" | "score">[]> {
  const review = reviewOf(project, key);
  const { ranked } = await review.run((state, video) => review.reviewer.rank(state, video));
  return ranked.filter(({ score }) => score >= NOTABLE_SCORE);
}
