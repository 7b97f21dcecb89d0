import type { Box, Point } from "../../shared/box.ts";
import type { FollowReport } from "../../shared/calls/following.ts";
import type { FollowOrder } from "../../shared/edits/edit.ts";
import { engine } from "../engine.ts";
import { offer, UNDO } from "./editing.ts";
import { announce, announceReport, type Action } from "./notices.ts";
import { goTo } from "./playhead.ts";
import { getState } from "./store.ts";

function chosenFollower() {
  const { follower, followPreset } = getState().settings;
  return { model: follower ?? undefined, preset: followPreset };
}

export const isFollowing = (): boolean => getState().job?.kind === "follow";

/** A newer wish replaces a run that is still going, which keeps what it has done. */
export async function startFollowing(order: FollowOrder): Promise<void> {
  if (isFollowing()) await engine.cancelJob();
  const report = await engine.follow({ ...order, ...chosenFollower() });
  if (report.boxes === 0 && report.meetings.length === 0)
    return announceReport({ ...report, title: "Nothing was followed" });
  const { note, action } = offerFor(report);
  announceReport(
    { ...report, notes: [...report.notes, ...(note ? [note] : [])] },
    ...(action ? [action] : []),
    UNDO,
  );
}

function offerFor({ meetings: [meeting], doubts: [doubt] }: FollowReport): {
  note?: string;
  action?: Action;
} {
  const [id, other] = meeting?.map((key) => getState().scene?.track.get(key)?.id) ?? [];
  if (meeting)
    return {
      note: `${id} runs into ${other}, which looks like the same object.`,
      action: offer({ title: "Merge them", edit: { type: "merge", tracks: meeting } }),
    };
  if (doubt)
    return {
      note: "The two directions disagree. A keyframe there would settle it.",
      action: { title: `Go to frame ${doubt}`, run: () => goTo(doubt) },
    };
  return {};
}

/** The tight box of the object at a point or in a loose box; null, with a message, where there is none. */
export async function outline(video: number, frame: number, hint: Point | Box): Promise<Box | null> {
  const box = await engine.outline({ video, frame, hint });
  if (!box) announce({ kind: "error", text: "No object was found there. Try a loose box around it." });
  return box;
}

/** After a correction, where the user has asked for that and no other job runs. */
export async function retrackIfWanted(track: number, frame: number): Promise<void> {
  const { settings, job, scene, reach } = getState();
  const spans = scene?.track.get(track)?.spans ?? [];
  const hasNeighbours = reach !== null && spans.some(({ first, last }) => first < last);
  if (settings.retrackAtOnce && hasNeighbours && (job === null || isFollowing()))
    await startFollowing({ tracks: [track], frame, direction: "both", until: "ownEnds" });
}
