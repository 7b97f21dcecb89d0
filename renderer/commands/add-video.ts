import { choosePath } from "../dialogs/choose-path.tsx";
import { addVideo, projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

const adder = (id: string, title: string, kind: "file" | "folder") =>
  defineCommand({
    id,
    title: `${title}…`,
    needs: "project",
    async run() {
      const path = await choosePath({ title, kind, defaultPath: projectFolder() });
      if (path) await addVideo(path);
    },
  });

export const addVideoFile = adder("addVideo", "Add a video", "file");
export const addImageFolder = adder("addFolder", "Add a folder of images", "folder");
