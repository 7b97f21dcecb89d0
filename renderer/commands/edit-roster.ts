import { showRosterDialog } from "../dialogs/text-dialogs.tsx";
import { defineCommand } from "./command.ts";

export const editRoster = defineCommand({
  id: "roster",
  title: "Roster…",
  needs: "video",
  run: ({ scene }) => showRosterDialog(scene),
});
