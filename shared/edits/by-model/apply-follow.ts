import { iou } from "../../box.ts";
import type { LinkedBox } from "../../detection.ts";
import type { FollowResult, FollowTask } from "../../following/follow-task.ts";
import { boxAt } from "../../project/box-at.ts";
import { markedFrames } from "../../project/record-set.ts";
import type { Key, Track } from "../../project/records.ts";
import { regionsAllow } from "../../project/regions.ts";
import { extentOf, indexByFrame } from "../../project/track-facts.ts";
import { holds, lengthOf, rangeAt } from "../../range.ts";
import { SAME_OBJECT_IOU } from "../decisions.ts";
import type { Draft } from "../draft.ts";
import { withModelBoxes } from "./model-boxes.ts";
import type { FollowPlan } from "./plan-follow.ts";

/** Two tracks that agree for this long are on one object. Shorter offers a merge sooner, and more often wrongly. */
const MEETING_SECONDS = 0.3;

export interface Followed {
  boxes: number;
  doubts: number[];
  /** Followed tracks, each with another track that it ran into. */
  meetings: [Key, Key][];
  /** Whether every stretch has ended at such a track, so that following further is of no use. */
  isComplete: boolean;
}

/** Writes followed boxes into their tracks. A track that was edited since the plan was made is left as it is. */
export function applyFollow(draft: Draft, plan: FollowPlan, results: readonly FollowResult[]): Followed {
  const followed: Followed = { boxes: 0, doubts: [], meetings: [], isComplete: true };
  for (const planned of plan.tracks) {
    if (draft.get("track", planned.key) !== planned) continue;
    const regions = draft.ofVideo("region", planned.video);
    const checked = markedFrames(draft, planned.video, "checked");
    const bridges = draft.need("label", planned.label).extent === "whole";

    plan.tasks.forEach((task, index) => {
      if (task.object !== planned.key) return;
      const { boxes: found, doubts } = results[index]!;
      const meeting = findMeeting(draft, planned, task, found);
      if (meeting) followed.meetings.push([planned.key, meeting.track.key]);
      // The track's own boxes are redone in any case, or a merge could keep those that had strayed.
      const stops = meeting && !task.end && !rangeAt(planned.spans, meeting.frame);
      const side = Math.sign(task.last - task.start.frame);
      const reached = found.filter(({ frame }) =>
        stops ? (meeting.frame - frame) * side > 0 : plan.grows || holds(extentOf(planned), frame),
      );
      if (!stops) followed.isComplete = false;
      if (reached.length === 0) return;

      const range = { first: reached[0]!.frame, last: reached.at(-1)!.frame };
      const track = draft.need("track", planned.key);
      const boxes = reached.filter(
        (box) => (bridges || !box.bridged) && regionsAllow(regions, box) && !rangeAt(checked, box.frame),
      );
      const own = doubts.filter((frame) => holds(range, frame));
      // Only frames that the follower reached are cleared, so that stopping halfway loses nothing.
      draft.put("track", { ...withModelBoxes(draft, track, boxes, reached, own), vouched: true });
      followed.boxes += boxes.length;
      followed.doubts.push(...own);
    });
  }
  return followed;
}

/** Where another track takes the object over. One that was there all along is only being crossed. */
function findMeeting(
  draft: Draft,
  track: Track,
  { start, last }: FollowTask,
  boxes: LinkedBox[],
): { track: Track; frame: number } | null {
  const isForward = last > start.frame;
  const others = indexByFrame(
    draft
      .ofVideo("track", track.video)
      .filter((other) => other.key !== track.key && !rangeAt(other.spans, start.frame)),
  );
  const needed = Math.ceil(draft.need("video", track.video).fps * MEETING_SECONDS);
  const byFrame = new Map(boxes.map((box) => [box.frame, box]));
  const agree = (other: Track, frame: number) => {
    const [own, its] = [byFrame.get(frame), boxAt(other, frame, draft.read)];
    return own !== undefined && its !== null && iou(own, its) >= SAME_OBJECT_IOU;
  };

  for (const { frame } of isForward ? boxes : boxes.toReversed())
    for (const other of others(frame)) {
      const span = rangeAt(other.spans, frame);
      if (span?.[isForward ? "first" : "last"] !== frame) continue;
      const frames = Array.from(
        { length: Math.min(needed, lengthOf(span)) },
        (_, step) => frame + (isForward ? step : -step),
      );
      if (frames.every((at) => agree(other, at))) return { track: other, frame };
    }
  return null;
}
