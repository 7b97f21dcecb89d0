import { showCleanUpDialog } from "../dialogs/clean-up-dialog.tsx";
import { defineCommand } from "./command.ts";

export const dropPoorTracks = defineCommand({
  id: "dropPoorTracks",
  title: "Drop short or weak tracks…",
  needs: "video",
  when: ({ scene }) => scene.tracks.length > 0,
  run: ({ scene }) => showCleanUpDialog(scene),
});
