import type { TrackBox } from "../project/chunk.ts";
import { frameBoxes } from "../project/frame-boxes.ts";
import { byKey, markedFrames } from "../project/record-set.ts";
import type { Video } from "../project/records.ts";
import { countFrames, indexByFrame } from "../project/track-facts.ts";
import { firstIndex, oneFrame, union, type Range } from "../range.ts";
import type { LessonSource } from "./lesson.ts";

/** How many frames are labelled before each learning. */
const ROUND = 5;
const MOST_CANDIDATES = 1000;

export interface Suggestion {
  frame: number;
  /** Whether the model was unsure here. Otherwise the frame is only far from the labelled ones. */
  unsure: boolean;
}

function distanceTo(ranges: Range[], frame: number): number {
  const next = firstIndex(ranges, ({ last }) => last >= frame);
  return Math.max(
    Math.min((ranges[next]?.first ?? Infinity) - frame, frame - (ranges[next - 1]?.last ?? -Infinity)),
    0,
  );
}

const evenly = (frames: number, count: number) => [
  ...new Set(
    Array.from({ length: count }, (_, index) => 1 + Math.round((index * (frames - 1)) / (count - 1))),
  ),
];

/** A box that only bridges a miss counts against its frame: the object is mostly hidden, and would teach the wrong thing. */
function doubtOf({ source, score }: TrackBox): number {
  if (score === null || source === "imported") return 0;
  return source === "interpolated" ? -1 : 1 - score;
}

function doubtsIn(project: LessonSource, video: Video, frames: number[]): number[] {
  const tracksAt = indexByFrame(project.ofVideo("track", video.key));
  const source = { video, labels: byKey(project.all("label")), read: project.read };
  return frames.map((frame) =>
    frameBoxes(source, tracksAt(frame), frame).reduce((sum, { box }) => sum + doubtOf(box), 0),
  );
}

/**
 * The frames to label next, in order. The first round is spread over the video. Later ones are where the
 * tracks have weak boxes, and still well apart, since neighbouring frames teach little.
 */
export function suggestFrames(project: LessonSource, video: Video, labelled: Range[] = []): Suggestion[] {
  let taken = union([...markedFrames(project, video.key, "complete"), ...labelled]);
  const done = countFrames(taken);
  const isFirstRound = done < ROUND;
  const candidates = evenly(video.frames, isFirstRound ? ROUND : MOST_CANDIDATES);
  const doubts = isFirstRound ? [] : doubtsIn(project, video, candidates);
  const farEnough = video.frames / (taken.length + ROUND) / 3;

  const suggestions: Suggestion[] = [];
  while (suggestions.length < (isFirstRound ? ROUND - done : ROUND)) {
    const [best] = candidates
      .map((frame, index) => {
        const distance = Math.min(distanceTo(taken, frame), video.frames);
        return { frame, distance, worth: distance < farEnough ? 0 : Math.max(doubts[index] ?? 0, 0) };
      })
      .sort((a, b) => b.worth - a.worth || b.distance - a.distance);
    if (!best?.distance) break;
    suggestions.push({ frame: best.frame, unsure: best.worth > 0 });
    taken = union([...taken, oneFrame(best.frame)]);
  }
  return suggestions.sort((a, b) => a.frame - b.frame);
}
