import { ghostOf } from "../state/frame-content.ts";
import { apply } from "../state/editing.ts";
import { fetchBox } from "../state/chunks.ts";
import { defineCommand } from "./command.ts";

export const keyframe = defineCommand({
  id: "keyframe",
  title: "Make a keyframe",
  keys: ["K"],
  needs: "track",
  edits: true,
  async run({ track, frame }) {
    const ghost = ghostOf(track, frame);
    const box = await fetchBox(ghost.path, ghost.frame);
    if (box) await apply({ type: "setBox", track: track.key, frame, box });
  },
});
