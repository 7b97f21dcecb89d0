import { choosePath } from "../dialogs/choose-path.tsx";
import { showImportDialog } from "../exchange/import-dialog.tsx";
import { projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

const importer = (id: string, title: string, kind: "file" | "folder", keys: string[]) =>
  defineCommand({
    id,
    title: `${title}…`,
    keys,
    needs: "nothing",
    when: ({ job }) => job === null,
    async run() {
      const path = await choosePath({ title, kind, defaultPath: projectFolder() });
      if (path) await showImportDialog([path]);
    },
  });

export const importFile = importer("import", "Import a file, zip or project", "file", ["Ctrl+I"]);
export const importFolder = importer("importFolder", "Import a dataset folder", "folder", []);
