import { choosePath } from "../dialogs/choose-path.tsx";
import { importTracks, projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

export const importMot = defineCommand({
  id: "import",
  title: "Import MOT tracks…",
  keys: ["Ctrl+I"],
  needs: "video",
  when: ({ job }) => job === null,
  async run() {
    const path = await choosePath({ title: "Import MOT tracks", kind: "file", defaultPath: projectFolder() });
    if (path) await importTracks(path);
  },
});
