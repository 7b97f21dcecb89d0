import { completeAndGoOn } from "../learning/learning-loop.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const showLearning = defineCommand({
  id: "learn",
  title: "Learn your own objects",
  keys: ["Shift+A"],
  needs: "video",
  run: () => setState({ tab: "Learn" }),
});

export const completeAndNext = defineCommand({
  id: "completeAndNext",
  title: "Mark complete and go to the next frame to label",
  keys: ["Shift+C"],
  needs: "video",
  edits: true,
  run: ({ scene, frame }) => completeAndGoOn(scene, frame),
});
