import { oneFrame, rangeAt } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const markComplete = defineCommand({
  id: "complete",
  title: "Mark frame complete",
  keys: ["Shift+Y"],
  needs: "video",
  isOn: ({ scene, frame }) => rangeAt(scene?.marks.complete ?? [], frame) !== undefined,
  edits: true,
  run: ({ scene, frame, range }) =>
    apply({
      type: "markFrames",
      video: scene.video.key,
      kind: "complete",
      range: range ?? oneFrame(frame),
      on: !rangeAt(scene.marks.complete, range?.first ?? frame),
    }),
});
