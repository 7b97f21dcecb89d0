import { isFresh } from "../review/doubt.ts";
import type { Key } from "../project/records.ts";
import { UserError } from "../user-error.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome, Question, TrackEdit } from "./edit.ts";

/** Makes a fix, or leaves things as they are, and keeps the answer so that the doubt does not return. */
export function answer(
  draft: Draft,
  edit: EditOf<"answer">,
  author: string,
  take: (step: TrackEdit) => Outcome | Question,
): Outcome {
  const { video, kind, frame, title, accepted, anchors } = edit;
  draft.need("video", video);
  if (!isFresh(edit, draft))
    throw new UserError("Those tracks have changed since this doubt was raised, so nothing was done.");
  const outcomes = edit.steps.map((step) => {
    const result = take(step);
    if ("question" in result) throw new UserError(`This fix needs a choice first. ${result.question}`);
    return result;
  });
  const decisions = edit.decisions.map(
    (decision) => draft.put("decision", { ...decision, key: draft.newKey(), video }).key,
  );
  draft.put("answer", {
    key: draft.newKey(),
    video,
    kind,
    frame,
    title,
    accepted,
    anchors,
    decisions,
    author,
  });
  if (!accepted) return { title: `Left unchanged: ${title}` };
  return { title: `Accepted: ${title}`, select: outcomes[0]?.select };
}

/** An accepted fix stays; only undo takes that back. */
export function removeAnswer(draft: Draft, key: Key): Outcome {
  const { decisions, frame } = draft.need("answer", key);
  for (const decision of decisions) if (draft.get("decision", decision)) draft.remove("decision", decision);
  draft.remove("answer", key);
  return { title: `Removed the answer in frame ${frame}` };
}
