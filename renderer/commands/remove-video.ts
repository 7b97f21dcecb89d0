import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const removeVideo = defineCommand({
  id: "removeVideo",
  title: "Remove this video from the project",
  needs: "video",
  when: ({ job }) => job === null,
  edits: true,
  run: ({ scene }) => apply({ type: "remove", kind: "video", key: scene.video.key }),
});
