import { chunksIn } from "../../edits/paths.ts";
import { chunksAt } from "../../project/box-at.ts";
import type { Anchor, Track, Video } from "../../project/records.ts";
import { extentOf } from "../../project/track-facts.ts";
import { holds, intersect, type Range } from "../../range.ts";
import { LONGEST_GAP_SECONDS } from "../suspicions/offers.ts";
import { framesIn } from "./sample.ts";

/** Longer stretches repeat less of their neighbours' work, and more of their own after an edit. */
const CORE_SECONDS = 40;
/** How much of a track on each side of a doubt is taken into account. */
const CONTEXT_SECONDS = 4;

/** A part of a video that is reviewed by itself. It raises the doubts in `core`, and reads all of `range`. */
export interface Stretch {
  core: Range;
  range: Range;
  /** In an order that depends on their boxes alone. */
  tracks: Track[];
  /** The same for as long as the range has the same boxes, linked in the same way, under whatever IDs. */
  content: string;
}

export function stretchesOf(video: Video, tracks: readonly Track[]): Stretch[] {
  const [length, behind, ahead] = [CORE_SECONDS, LONGEST_GAP_SECONDS + CONTEXT_SECONDS, CONTEXT_SECONDS].map(
    (seconds) => framesIn(seconds, video),
  ) as [number, number, number];
  const rangeOf = (index: number) => ({
    first: Math.max(index * length + 1 - behind, 1),
    last: Math.min((index + 1) * length + ahead, video.frames),
  });
  const members = new Map<number, { track: Track; content: string }[]>();
  for (const track of tracks) {
    const { first, last } = extentOf(track);
    const end = Math.min(last + behind, video.frames);
    for (let index = Math.max(Math.floor((first - ahead - 1) / length), 0); index * length < end; index++) {
      const content = contentOf(track, rangeOf(index));
      if (content && !members.get(index)?.push({ track, content })) members.set(index, [{ track, content }]);
    }
  }
  return [...members]
    .sort(([a], [b]) => a - b)
    .map(([index, own]) => {
      own.sort((a, b) => (a.content < b.content ? -1 : 1));
      return {
        core: { first: index * length + 1, last: (index + 1) * length },
        range: rangeOf(index),
        tracks: own.map(({ track }) => track),
        content: own.map(({ content }) => content).join(";"),
      };
    });
}

/** Chunks never change, so their keys stand for their boxes. Empty where the track has no box in the range. */
function contentOf(track: Track, range: Range): string {
  const spans = intersect(track.spans, [range]);
  if (spans.length === 0) return "";
  const chunks = [...chunksAt(track, range.first), ...chunksIn(track, range), ...chunksAt(track, range.last)];
  const { first, last } = extentOf(track);
  return [
    chunks.map(({ key }) => key),
    spans.map((span) => `${span.first}-${span.last}`),
    track.doubts.filter((frame) => holds(range, frame)),
    [track.label, first < range.first, last > range.last],
  ].join(" ");
}

/** The decisions or answers that point into a range. */
export const saidOf = <Said extends { anchors: Anchor[] }>(all: readonly Said[], range: Range): Said[] =>
  all.filter(({ anchors }) => anchors.some(({ frame }) => holds(range, frame)));
