import { gapAt } from "../../shared/edits/span-edits.ts";
import type { FollowOrder } from "../../shared/edits/edit.ts";
import { showFollowDialog } from "../dialogs/follow-dialog.tsx";
import { startFollowing } from "../state/following.ts";
import { showError } from "../state/notices.ts";
import { defineCommand, type Context } from "./command.ts";

const canFollow = ({ job, scene }: Context) =>
  scene?.video.path !== null && (job === null || job.kind === "follow");

const follower = (
  id: string,
  title: string,
  key: string,
  order: Pick<FollowOrder, "direction" | "until">,
  when = canFollow,
) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "tracks",
    when,
    edits: true,
    // Not awaited, so that editing goes on meanwhile.
    run: ({ selection, frame }) =>
      void startFollowing({ ...order, tracks: selection, frame }).catch(showError),
  });

export const followForward = follower("followForward", "Follow forward", "T", {
  direction: "forward",
  until: "keyframe",
});
export const followBackward = follower("followBackward", "Follow backward", "Shift+T", {
  direction: "backward",
  until: "keyframe",
});
export const retrack = follower("retrack", "Re-track from here", "G", {
  direction: "both",
  until: "ownEnds",
});
export const followGap = follower(
  "followGap",
  "Fill this gap by following",
  "Shift+J",
  { direction: "both", until: "keyframe" },
  (context) => canFollow(context) && context.tracks.every((track) => gapAt(track, context.frame)),
);

export const followWithOptions = defineCommand({
  id: "followOptions",
  title: "Follow…",
  keys: ["Alt+T"],
  needs: "tracks",
  when: canFollow,
  run: ({ tracks, frame }) => showFollowDialog(tracks, frame),
});
