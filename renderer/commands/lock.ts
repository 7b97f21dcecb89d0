import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const toggleLock = defineCommand({
  id: "lock",
  title: "Lock",
  keys: ["L"],
  needs: "tracks",
  isOn: ({ tracks }) => tracks.length > 0 && tracks.every(({ locked }) => locked),
  edits: true,
  run: ({ tracks, selection }) =>
    apply({ type: "lock", tracks: selection, on: !tracks.every(({ locked }) => locked) }),
});
