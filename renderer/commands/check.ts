import { isChecked } from "../../shared/project/track-facts.ts";
import { ALL_FRAMES, intersect, oneFrame, subtract } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const markChecked = defineCommand({
  id: "check",
  title: "Mark checked",
  keys: ["Y"],
  needs: "video",
  isOn: ({ tracks }) => tracks.length > 0 && tracks.every(isChecked),
  edits: true,
  // The selected tracks, in the range if there is one; with no track selected, the frames themselves.
  run({ tracks, selection, scene, range, frame }) {
    const frames = range ?? (tracks.length > 0 ? ALL_FRAMES : oneFrame(frame));
    if (tracks.length === 0)
      return apply({
        type: "markFrames",
        video: scene.video.key,
        kind: "checked",
        range: frames,
        on: subtract([frames], scene.marks.checked).length > 0,
      });
    const on = tracks.some(({ spans, checked }) => subtract(intersect(spans, [frames]), checked).length > 0);
    return apply({ type: "checkTracks", tracks: selection, range: frames, on });
  },
});
