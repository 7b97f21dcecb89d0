import { showSetIdDialog } from "../dialogs/set-id-dialog.tsx";
import { defineCommand } from "./command.ts";

export const setId = defineCommand({
  id: "setId",
  title: "Set ID…",
  keys: ["I"],
  needs: "track",
  edits: true,
  run: ({ track, frame, range, scene }) => showSetIdDialog({ track, frame, range, roster: scene.roster }),
});
