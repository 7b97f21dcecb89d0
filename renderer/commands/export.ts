import { showExportDialog } from "../exchange/export-dialog.tsx";
import { defineCommand } from "./command.ts";

export const exportTracks = defineCommand({
  id: "export",
  title: "Export…",
  keys: ["Ctrl+E"],
  needs: "video",
  when: ({ job }) => job === null,
  run: ({ scene }) => showExportDialog(scene.video),
});
