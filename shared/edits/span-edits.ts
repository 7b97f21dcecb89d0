import { boxAt, boxBefore } from "../project/box-at.ts";
import type { TrackBox } from "../project/chunk.ts";
import { estimateVisibility, frameBoxes } from "../project/frame-boxes.ts";
import { byKey } from "../project/record-set.ts";
import type { Path, Track } from "../project/records.ts";
import { countFrames, indexByFrame, keyframesOf } from "../project/track-facts.ts";
import { ALL_FRAMES, intersect, oneFrame, rangeAt, union, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import { decideNotObject } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { join, markLeaving, spanOf, without } from "./paths.ts";
import { checkFrame, saveEdited, unlocked, withPath } from "./track-writing.ts";
import { count, nameRange, nameTracks } from "./wording.ts";

/** Below this estimated visibility an object counts as hidden, for labels that box only what is visible. */
const HIDDEN_BELOW = 0.5;

function removeBoxes(draft: Draft, tracks: readonly Track[], range: Range): void {
  for (const track of tracks)
    saveEdited(draft, withPath(track, without(draft, track, [range])), intersect(track.spans, [range]));
  const remaining = draft.ofVideo("track", tracks[0]!.video);
  // Deleting every track at once is starting over, not a verdict on each.
  if (remaining.length === 0 && tracks.length > 1) return;
  const remainingAt = indexByFrame(remaining);
  for (const track of tracks) decideNotObject(draft, track, intersect(track.spans, [range]), remainingAt);
}

export function deleteBoxes(draft: Draft, { tracks: keys, range }: EditOf<"delete">): Outcome {
  const chosen = keys.map((key) => unlocked(draft, key));
  const tracks = chosen.filter(({ spans }) => intersect(spans, [range]).length > 0);
  if (tracks.length === 0)
    throw new UserError(`There is no box of ${nameTracks(chosen)}${nameRange(range)}.`);
  removeBoxes(draft, tracks, range);
  return { title: `Deleted ${nameTracks(tracks)}${nameRange(range)}` };
}

/** Repeats a span's end box as far as another frame. */
function hold(draft: Draft, path: Path, end: TrackBox, frame: number): Path {
  const held = spanOf(draft, [
    { ...end, frame, source: "interpolated", score: null, leaves: end.leaves && frame > end.frame },
  ]);
  return join([
    path,
    { ...held, spans: [{ first: Math.min(frame, end.frame), last: Math.max(frame, end.frame) }] },
  ]);
}

export function outside(draft: Draft, { track: key, frame }: EditOf<"outside">): Outcome {
  const track = unlocked(draft, key);
  checkFrame(draft, track.video, frame);
  const before = boxBefore(track, frame, draft.read);
  if (rangeAt(track.spans, frame)) {
    const returns = keyframesOf(track).find((keyframe) => keyframe > frame);
    removeBoxes(draft, [track], { first: frame, last: returns ? returns - 1 : ALL_FRAMES.last });
  } else if (before?.source === "drawn" && !before.leaves) {
    // The object was last drawn in an earlier frame and is gone only now, so it stayed until here.
    if (before.frame < frame - 1)
      saveEdited(draft, withPath(track, hold(draft, track, before, frame - 1)), [
        { first: before.frame + 1, last: frame - 1 },
      ]);
  } else throw new UserError(`Track ${track.id} is already outside in frame ${frame}.`);

  const rest = draft.get("track", key);
  if (rest && rangeAt(rest.spans, frame - 1))
    saveEdited(draft, withPath(rest, markLeaving(draft, rest, frame - 1)), []);
  return { title: `Track ${track.id} is outside from frame ${frame}` };
}

export function moveEnd(draft: Draft, { track: key, end, from, to }: EditOf<"moveEnd">): Outcome {
  const track = unlocked(draft, key);
  checkFrame(draft, track.video, to);
  const span = track.spans.find((candidate) => candidate[end] === from);
  if (!span || from === to) throw new UserError(`Track ${track.id} has no end to move from frame ${from}.`);
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const grows = (end === "last") === to > from;
  const changed = end === "last" ? { first: low + 1, last: high } : { first: low, last: high - 1 };
  if (grows ? intersect(track.spans, [changed]).length > 0 : !rangeAt([span], to))
    throw new UserError(`That end of track ${track.id} cannot pass another.`);
  if (grows)
    saveEdited(draft, withPath(track, hold(draft, track, boxAt(track, from, draft.read)!, to)), [changed]);
  else removeBoxes(draft, [track], changed);
  return { title: `Track ${track.id} now ${end === "first" ? "starts" : "ends"} in frame ${to}` };
}

/** The gap of a path that holds a frame, if it has one there. */
export function gapAt({ spans }: Path, frame: number): Range | undefined {
  const gaps = spans.slice(1).map((span, index) => ({ first: spans[index]!.last + 1, last: span.first - 1 }));
  return rangeAt(gaps, frame);
}

export function fillGap(draft: Draft, { track: key, frame }: EditOf<"fillGap">): Outcome {
  const track = unlocked(draft, key);
  const gap = gapAt(track, frame);
  if (!gap) throw new UserError(`Track ${track.id} has no gap at frame ${frame}.`);
  const filled = { ...track, spans: union([...track.spans, gap]) };
  const hidden =
    draft.need("label", track.label).extent === "visible" ? hiddenFrames(draft, filled, gap) : [];
  const added = countFrames([gap]) - countFrames(hidden);
  if (added === 0)
    throw new UserError(
      `Track ${track.id} is hidden throughout this gap, and its label boxes only what is visible.`,
    );
  saveEdited(draft, withPath(track, without(draft, filled, hidden)), [gap]);
  return { title: `Filled ${count(added, "frame")} of track ${track.id}` };
}

function hiddenFrames(draft: Draft, track: Track, gap: Range): Range[] {
  const video = draft.need("video", track.video);
  const tracksAt = indexByFrame(draft.ofVideo("track", track.video));
  const context = { video, labels: byKey(draft.all("label")), read: draft.read };
  const hidden: Range[] = [];
  for (let frame = gap.first; frame <= gap.last; frame++) {
    const others = frameBoxes(context, tracksAt(frame), frame);
    if (estimateVisibility(boxAt(track, frame, draft.read)!, others, video) < HIDDEN_BELOW)
      hidden.push(oneFrame(frame));
  }
  return union(hidden);
}
