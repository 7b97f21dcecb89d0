import { gapAt } from "../../shared/edits/span-edits.ts";
import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const fillGap = defineCommand({
  id: "fillGap",
  title: "Fill this gap",
  keys: ["J"],
  needs: "track",
  when: ({ track, frame }) => gapAt(track, frame) !== undefined,
  edits: true,
  run: ({ track, frame }) => apply({ type: "fillGap", track: track.key, frame }),
});
