import { showModelsDialog } from "../dialogs/models-dialog.tsx";
import { defineCommand } from "./command.ts";

export const manageModels = defineCommand({
  id: "models",
  title: "Models…",
  needs: "nothing",
  run: showModelsDialog,
});
