import { showAutoTrackDialog } from "../dialogs/auto-track-dialog.tsx";
import { defineCommand, isEnabled } from "./command.ts";

export const autoTrack = defineCommand({
  id: "autoTrack",
  title: "Auto-track…",
  keys: ["A"],
  needs: "video",
  when: ({ job, scene }) => job === null && scene.video.path !== null,
  run: ({ scene }) => showAutoTrackDialog(scene.video),
});

export const retrackRange = defineCommand({
  id: "retrackRange",
  title: "Re-track the range…",
  keys: ["Shift+G"],
  needs: "video",
  when: (context) => context.range !== null && isEnabled(autoTrack, context),
  run: autoTrack.run,
});
