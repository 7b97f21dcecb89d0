import { showNoteDialog } from "../dialogs/text-dialogs.tsx";
import { defineCommand } from "./command.ts";

export const addNote = defineCommand({
  id: "note",
  title: "Add a note…",
  keys: ["Shift+I"],
  needs: "video",
  edits: true,
  run: ({ scene, frame, selection }) =>
    showNoteDialog({
      video: scene.video.key,
      frame,
      track: selection.length === 1 ? selection[0]! : null,
      text: "",
    }),
});
