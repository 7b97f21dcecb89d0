import { showSimilarityDialog } from "../review/similarity-dialog.tsx";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const showLookAlikes = defineCommand({
  id: "lookAlikes",
  title: "Who else looks like this?",
  keys: ["Shift+M"],
  needs: "track",
  run: () => setState({ tab: "Review", reviewPage: "look-alikes" }),
});

export const showSimilarity = defineCommand({
  id: "similarity",
  title: "Similarity of all tracks…",
  needs: "video",
  when: ({ scene }) => scene.tracks.length > 1 && scene.video.path !== null,
  run: ({ scene }) => showSimilarityDialog(scene),
});
