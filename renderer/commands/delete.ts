import { ALL_FRAMES, fromFrame, oneFrame, upToFrame, type Range } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

const deleter = (
  id: string,
  title: string,
  keys: string[],
  frames: (frame: number, selected: Range | null) => Range,
) =>
  defineCommand({
    id,
    title,
    keys,
    needs: "tracks",
    edits: true,
    run: ({ selection, frame, range }) =>
      apply({ type: "delete", tracks: selection, range: frames(frame, range) }),
  });

export const deleteBox = deleter(
  "deleteBox",
  "Delete the box, or the range",
  ["Delete", "Backspace"],
  (frame, range) => range ?? oneFrame(frame),
);
export const deleteFromHere = deleter(
  "deleteFrom",
  "Delete from here on",
  ["Shift+Delete", "Shift+Backspace"],
  fromFrame,
);
export const deleteUpToHere = deleter(
  "deleteUpTo",
  "Delete up to here",
  ["Alt+Delete", "Alt+Backspace"],
  upToFrame,
);
export const deleteTracks = deleter(
  "deleteTrack",
  "Delete the track",
  ["Ctrl+Delete", "Ctrl+Backspace"],
  () => ALL_FRAMES,
);
