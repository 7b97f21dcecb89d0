import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const outside = defineCommand({
  id: "outside",
  title: "Outside from here",
  keys: ["O"],
  needs: "track",
  edits: true,
  run: ({ track, frame }) => apply({ type: "outside", track: track.key, frame }),
});
