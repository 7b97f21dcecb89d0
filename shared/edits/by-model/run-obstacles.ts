import { iou } from "../../box.ts";
import { excludedBy } from "../../linking/constraints.ts";
import { boxAt } from "../../project/box-at.ts";
import { markedFrames } from "../../project/record-set.ts";
import type { Anchor, Key, Track } from "../../project/records.ts";
import { indexByFrame } from "../../project/track-facts.ts";
import { intersect, oneFrame, rangeAt, union, type Range } from "../../range.ts";
import { SAME_OBJECT_IOU } from "../decisions.ts";
import type { Draft } from "../draft.ts";
import { chunksIn, storedBoxes } from "../paths.ts";

/** The frames that a run leaves as they are: those checked, and those in which every object is said to have its box. */
export const settledFrames = (draft: Draft, video: Key): Range[] =>
  union([...markedFrames(draft, video, "checked"), ...markedFrames(draft, video, "complete")]);

/** Where the track has a box that no model may change: drawn, imported, checked, or part of a decision on identity. */
export function fixedFrames(draft: Draft, track: Track, range: Range): Range[] {
  const placed = chunksIn(track, range).flatMap((ref) =>
    storedBoxes(draft, [ref]).filter(
      ({ source, leaves }) => source === "drawn" || source === "imported" || leaves,
    ),
  );
  const decided = decidedAnchors(draft, track.video).filter((anchor) => {
    const box = boxAt(track, anchor.frame, draft.read);
    return box !== null && iou(box, anchor) >= SAME_OBJECT_IOU;
  });
  const checked = intersect(track.spans, union([...track.checked, ...settledFrames(draft, track.video)]));
  return union([...[...placed, ...decided].map(({ frame }) => oneFrame(frame)), ...checked]);
}

const decidedAnchors = (draft: Draft, video: Key) =>
  draft.ofVideo("decision", video).flatMap(({ kind, anchors }) => (kind === "not-object" ? [] : anchors));

/** Finds the track whose box overlaps a given one most, and by `least` or more: by default, on the same object. */
export type TrackFinder = (box: Anchor, least?: number) => Track | undefined;

export function trackFinder(tracks: readonly Track[], read: Draft["read"]): TrackFinder {
  const tracksAt = indexByFrame(tracks);
  return (box, least = SAME_OBJECT_IOU) => {
    let [best, bestOverlap]: [Track | undefined, number] = [undefined, least];
    for (const track of tracksAt(box.frame)) {
      const own = boxAt(track, box.frame, read);
      const overlap = own ? iou(own, box) : 0;
      if (overlap >= bestOverlap) [best, bestOverlap] = [track, overlap];
    }
    return best;
  };
}

/** Tells whether a person has ruled a box out: by settling its frame, by a region, or by deleting it before. */
export function ruledOut(draft: Draft, video: Key): (box: Anchor) => boolean {
  const settled = settledFrames(draft, video);
  const isExcluded = excludedBy({
    regions: draft.ofVideo("region", video),
    decisions: draft.ofVideo("decision", video),
  });
  return (box) => rangeAt(settled, box.frame) !== undefined || isExcluded(box);
}
