import { engine } from "../engine.ts";
import { startAutoTrack } from "../state/auto-tracking.ts";
import { leaveProject } from "../state/opening.ts";
import { getState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const trySample = defineCommand({
  id: "trySample",
  title: "Try the sample",
  needs: "nothing",
  async run() {
    if (!(await leaveProject("Making the sample", () => engine.openSample()))) return;
    const { scene } = getState();
    if (scene?.tracks.length === 0)
      await startAutoTrack({ video: scene.video.key, model: "motion", classes: [] });
  },
});
