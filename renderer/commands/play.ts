import { togglePlay } from "../state/playhead.ts";
import { defineCommand } from "./command.ts";

export const play = defineCommand({
  id: "play",
  title: "Play or pause",
  keys: ["Space"],
  needs: "video",
  run: togglePlay,
});
