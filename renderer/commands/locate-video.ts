import { choosePath } from "../dialogs/choose-path.tsx";
import { engine } from "../engine.ts";
import { projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

export const locateVideo = defineCommand({
  id: "locateVideo",
  title: "Locate this video's file…",
  needs: "video",
  async run({ scene: { video } }) {
    const path = await choosePath({
      title: `Locate ${video.name}`,
      kind: video.folder ? "folder" : "file",
      defaultPath: projectFolder(),
    });
    if (path) await engine.relinkVideo({ video: video.key, path });
  },
});
