import { showLabelDialog } from "../dialogs/label-dialog.tsx";
import { defineCommand } from "./command.ts";

export const addLabel = defineCommand({
  id: "addLabel",
  title: "Add a label…",
  needs: "project",
  run: () => showLabelDialog(),
});
