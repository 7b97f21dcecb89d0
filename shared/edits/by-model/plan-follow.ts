import type { FollowTask } from "../../following/follow-task.ts";
import { boxAt, boxBefore, boxFrom } from "../../project/box-at.ts";
import type { Track } from "../../project/records.ts";
import { extentOf, keyframesOf } from "../../project/track-facts.ts";
import { rangeAt, subtract } from "../../range.ts";
import { UserError } from "../../user-error.ts";
import { anchorOf } from "../decisions.ts";
import type { Draft } from "../draft.ts";
import type { FollowOrder } from "../edit.ts";
import { fixedFrames } from "./run-obstacles.ts";
import { gapAt } from "../span-edits.ts";
import { unlocked } from "../track-writing.ts";
import { nameTracks } from "../wording.ts";

/** A keyframe costs a model a frame's work, so a stretch gets one for each of its frames, and this many at least. */
const FEWEST_MEMORIES = 4;
/** A re-track looks this far past the track's ends, for another track that takes the object over. */
const LOOK_BEYOND_SECONDS = 1;

export interface FollowPlan {
  /** As they were when the plan was made. */
  tracks: Track[];
  /** A task's `object` is its track's key. */
  tasks: FollowTask[];
  /** Whether a track may grow other than to meet another. */
  grows: boolean;
}

/** Works out which stretches a follower must cover, so that it goes round every box that a person has a say in. */
export function planFollow(draft: Draft, order: FollowOrder): FollowPlan {
  const tracks = order.tracks.map((key) => unlocked(draft, key));
  const tasks = tracks.flatMap((track) => tasksFor(draft, track, order));
  if (tasks.length === 0)
    throw new UserError(
      `There is nothing to follow from frame ${order.frame}: the next boxes of ${nameTracks(tracks)} are a person's, or the video ends.`,
    );
  return { tracks, tasks, grows: order.until !== "ownEnds" };
}

function tasksFor(draft: Draft, track: Track, { frame, direction, until }: FollowOrder): FollowTask[] {
  const { frames, fps, width, height } = draft.need("video", track.video);
  const isWhole = draft.need("label", track.label).extent === "whole";
  const place = (at: number) => anchorOf(boxAt(track, at, draft.read)!);
  const task = (from: number, last: number, hasEnd: boolean): FollowTask => {
    const others = keyframesOf(track).filter((other) => other !== from && other !== last);
    const memories = others
      .sort((a, b) => Math.abs(a - from) - Math.abs(b - from))
      .slice(0, Math.max(FEWEST_MEMORIES, Math.abs(last - from)));
    return {
      object: track.key,
      start: place(from),
      last,
      end: hasEnd ? place(last) : undefined,
      memories: memories.map(place),
      wholeIn: isWhole ? { width, height, fps } : undefined,
    };
  };

  if (!rangeAt(track.spans, frame)) {
    const gap = gapAt(track, frame);
    if (gap) return [task(gap.first - 1, gap.last + 1, true)];
    // Beyond its end, a track is taken up where it stopped.
    const nearest = (boxBefore(track, frame, draft.read) ?? boxFrom(track, frame, draft.read))!.frame;
    return tasksFor(draft, track, { tracks: [], frame: nearest, direction, until });
  }

  const margin = until === "ownEnds" ? Math.round(fps * LOOK_BEYOND_SECONDS) : Infinity;
  const bounds = {
    first: Math.max(1, extentOf(track).first - margin),
    last: Math.min(frames, extentOf(track).last + margin),
  };
  const reach = typeof until === "number" ? until : Infinity;
  const limits = { first: Math.max(bounds.first, frame - reach), last: Math.min(bounds.last, frame + reach) };
  const fixed = fixedFrames(draft, track, limits);
  const leavesAfter = (at: number) => boxAt(track, at, draft.read)?.leaves === true;
  const steps = direction === "both" ? [1, -1] : [direction === "forward" ? 1 : -1];

  return steps.flatMap((step) => {
    const limit = step > 0 ? limits.last : limits.first;
    const side = step > 0 ? { first: frame + 1, last: limit } : { first: limit, last: frame - 1 };
    const free = side.first <= side.last ? subtract([side], fixed) : [];
    const tasks: FollowTask[] = [];
    for (const { first, last } of step > 0 ? free : free.reverse()) {
      const [from, to] = step > 0 ? [first - 1, last] : [last + 1, first];
      // A person said that the object is gone in the frame after such a box.
      if (step > 0 && leavesAfter(from)) break;
      if (step < 0 && leavesAfter(to - 1))
        return [...tasks, ...(to + 1 < from ? [task(from, to + 1, false)] : [])];
      const hasEnd = rangeAt(fixed, to + step) !== undefined;
      tasks.push(task(from, hasEnd ? to + step : to, hasEnd));
      if (until === "keyframe" || until === "ownEnds") break;
    }
    return tasks;
  });
}
