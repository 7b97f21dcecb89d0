import type { ProjectState } from "../project/record-set.ts";
import { answer, removeAnswer } from "./answer.ts";
import { Draft, type Patch } from "./draft.ts";
import type { Edit, EditOf, Outcome, Question } from "./edit.ts";
import { merge, setId, split, swap } from "./identity-edits.ts";
import { removeLabel, saveLabel } from "./label-edits.ts";
import { checkTracks, lock, setAttribute, setLabel, setProperties } from "./property-edits.ts";
import { relink } from "./relink.ts";
import { draw, setBox } from "./set-box.ts";
import { deleteBoxes, fillGap, moveEnd, outside } from "./span-edits.ts";
import { markFrames, removeVideo, saveNote, saveRegion, saveRoster } from "./video-edits.ts";

type Handler<E> = (draft: Draft, edit: E, author: string) => Outcome | Question;

function remove(draft: Draft, { kind, key }: EditOf<"remove">): Outcome {
  if (kind === "label") return removeLabel(draft, key);
  if (kind === "video") return removeVideo(draft, key);
  if (kind === "answer") return removeAnswer(draft, key);
  draft.remove(kind, draft.need(kind, key).key);
  return { title: `Removed a ${kind}` };
}

const HANDLERS: { [Type in Edit["type"]]: Handler<EditOf<Type>> } = {
  draw,
  setBox,
  swap,
  split,
  merge,
  relink,
  setId,
  delete: deleteBoxes,
  outside,
  moveEnd,
  fillGap,
  setProperties,
  setLabel,
  setAttribute,
  lock,
  checkTracks,
  markFrames,
  saveLabel,
  saveRegion,
  saveNote,
  saveRoster,
  remove,
  answer: (draft, edit, author) => answer(draft, edit, author, (step) => handle(draft, step, author)),
};

function handle(draft: Draft, edit: Edit, author: string): Outcome | Question {
  return (HANDLERS[edit.type] as Handler<Edit>)(draft, edit, author);
}

/** Works out what an edit would change, without changing anything. An edit that makes no sense throws a UserError. */
export function applyEdit(
  project: ProjectState,
  edit: Edit,
  author: string,
): { outcome: Outcome; patch: Patch } | Question {
  const draft = new Draft(project);
  const result = handle(draft, edit, author);
  return "question" in result ? result : { outcome: result, patch: draft.patch() };
}

/** The frame to show when an edit is undone or redone; null for one that has no place in time. */
export function frameOfEdit(edit: Edit): number | null {
  if ("frame" in edit) return edit.frame;
  if ("to" in edit) return edit.to;
  return "range" in edit && edit.range && edit.range.first > 1 ? edit.range.first : null;
}
