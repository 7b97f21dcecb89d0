import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const redraw = defineCommand({
  id: "redraw",
  title: "Draw this track's box again",
  keys: ["Shift+N"],
  needs: "track",
  run: ({ track }) => setState({ tool: { kind: "draw", track: track.key }, playing: false }),
});
