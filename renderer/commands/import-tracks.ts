import { choosePath } from "../dialogs/choose-path.tsx";
import { showImportDialog } from "../dialogs/import-dialog.tsx";
import { projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

export const importMot = defineCommand({
  id: "import",
  title: "Import MOT tracks…",
  keys: ["Ctrl+I"],
  needs: "video",
  when: ({ job }) => job === null,
  async run({ scene }) {
    const path = await choosePath({ title: "Import MOT tracks", kind: "file", defaultPath: projectFolder() });
    if (path) await showImportDialog(path, scene);
  },
});
