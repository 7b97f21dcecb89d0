import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const newTrack = defineCommand({
  id: "newTrack",
  title: "Draw a new track",
  keys: ["N"],
  needs: "video",
  isOn: ({ tool }) => tool.kind === "draw" && !tool.snaps,
  run: ({ tool }) =>
    setState({ tool: { kind: tool.kind === "draw" && !tool.snaps ? "select" : "draw" }, playing: false }),
});
