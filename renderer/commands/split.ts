import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const split = defineCommand({
  id: "split",
  title: "Split here",
  keys: ["X", "Alt+M"],
  needs: "track",
  edits: true,
  run: ({ track, frame }) => apply({ type: "split", track: track.key, frame }),
});
