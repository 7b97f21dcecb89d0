import { choosePath } from "../dialogs/choose-path.tsx";
import { openPath } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

const opener = (id: string, title: string, kind: "file" | "folder", keys: string[]) =>
  defineCommand({
    id,
    title: `${title}…`,
    keys,
    needs: "nothing",
    async run() {
      const path = await choosePath({ title, kind });
      if (path) await openPath(path);
    },
  });

export const openFile = opener("open", "Open a video or project", "file", ["Ctrl+O"]);
export const openFolder = opener("openFolder", "Open a folder of images", "folder", ["Ctrl+Shift+O"]);
