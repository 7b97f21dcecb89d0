import { showAutoTrackDialog } from "../dialogs/auto-track-dialog.tsx";
import { defineCommand } from "./command.ts";

export const autoTrack = defineCommand({
  id: "autoTrack",
  title: "Auto-track…",
  keys: ["A"],
  needs: "video",
  when: ({ job, scene }) => job === null && scene.video.path !== null,
  run: ({ scene }) => showAutoTrackDialog(scene.video),
});
