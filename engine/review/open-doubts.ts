import type { Key } from "../../shared/project/records.ts";
import type { Doubt } from "../../shared/review/doubt.ts";
import { findDoubts } from "../../shared/review/find-doubts.ts";
import type { OpenProject } from "../open-project.ts";

/** A video's unanswered doubts, from the pictures that have been read so far. */
export function openDoubts({ session }: OpenProject, video: Key): Promise<Pick<Doubt, "frame" | "score">[]> {
  return Promise.resolve(findDoubts(session.file, session.video(video)));
}
