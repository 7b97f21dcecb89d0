import { pickSpot } from "../../shared/quality/spot-checks.ts";
import { oneFrame } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { announce } from "../state/notices.ts";
import { visit } from "../state/spotlight.ts";
import { getState, setState, START_PLACE } from "../state/store.ts";
import { defineCommand } from "./command.ts";

function showRandomFrame(): void {
  const { video, marks } = getState().scene!;
  const spot = pickSpot(video.frames, [...marks["spot-right"], ...marks["spot-wrong"]], Math.random());
  // The whole picture with every track, or a missing box could go unseen.
  setState({ spot, tab: "Quality", camera: START_PLACE.camera, hidden: [] });
  if (spot === null) announce({ kind: "done", text: "Every frame has been spot-checked" });
  else visit(spot, []);
}

export const spotCheck = defineCommand({
  id: "spotCheck",
  title: "Spot-check a random frame",
  needs: "video",
  run: showRandomFrame,
});

const verdict = (kind: "spot-right" | "spot-wrong", title: string, key: string) =>
  defineCommand({
    id: kind,
    title,
    keys: [key],
    needs: "video",
    when: ({ spot, tab }) => spot !== null && tab === "Quality",
    edits: true,
    async run({ scene, spot }) {
      const range = oneFrame(spot!);
      if (!(await apply({ type: "markFrames", video: scene.video.key, kind, range, on: true }))) return;
      // A wrong frame stays on the stage, to be put right.
      if (kind === "spot-right") showRandomFrame();
      else setState({ spot: null });
    },
  });

export const spotIsRight = verdict("spot-right", "Spot check: all correct", "Enter");
export const spotIsWrong = verdict("spot-wrong", "Spot check: has an error", "Shift+Enter");
