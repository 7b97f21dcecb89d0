import { iou } from "../../box.ts";
import type { LinkedBox, LinkedTrack } from "../../detection.ts";
import { boxAt } from "../../project/box-at.ts";
import type { Anchor, Track } from "../../project/records.ts";
import { indexByFrame } from "../../project/track-facts.ts";
import { firstIndex, intersect, oneFrame, subtract, union, type Range } from "../../range.ts";
import { SAME_OBJECT_IOU } from "../decisions.ts";
import type { Draft } from "../draft.ts";
import { withModelBoxes } from "./model-boxes.ts";
import { chunksIn, storedBoxes } from "../paths.ts";
import { fixedFrames, type TrackFinder } from "./run-obstacles.ts";
import { CONTINUES_IOU } from "./run-pieces.ts";

function boxIn({ boxes }: LinkedTrack, frame: number): LinkedBox | undefined {
  const box = boxes[firstIndex(boxes, (other) => other.frame >= frame)];
  return box?.frame === frame ? box : undefined;
}

/** Finds the found track that overlaps a box most, and by `least` or more. */
function foundFinder(found: readonly LinkedTrack[]) {
  const foundAt = indexByFrame(
    found
      .filter(({ boxes }) => boxes.length > 0)
      .map((track) => ({
        track,
        spans: [{ first: track.boxes[0]!.frame, last: track.boxes.at(-1)!.frame }],
      })),
  );
  return (place: Anchor, least: number): LinkedTrack | undefined => {
    let best: LinkedTrack | undefined;
    for (const { track } of foundAt(place.frame)) {
      const box = boxIn(track, place.frame);
      if (box && iou(box, place) >= least) [best, least] = [track, iou(box, place)];
    }
    return best;
  };
}

/** The stretches of a track in a range whose boxes a model made, and no person has a say in. */
function modelStretches(draft: Draft, track: Track, range: Range): Range[] {
  const scored = storedBoxes(draft, chunksIn(track, range)).filter(({ score }) => score !== null);
  const made = intersect(union(scored.map(({ frame }) => oneFrame(frame))), [range]);
  return subtract(made, fixedFrames(draft, track, range));
}

/**
 * Gives tracks that a person has edited a run's boxes in place of an earlier model's. A stretch takes those of the
 * found track that meets the boxes at its ends. Where the two ends disagree, or the run has nothing, it stays on
 * the object that it was on, so that no identity changes.
 */
export function redoEdited(
  draft: Draft,
  tracks: readonly Track[],
  run: Range,
  found: readonly LinkedTrack[],
  obstacles: { keptTrackOn: TrackFinder; isRuledOut: (box: Anchor) => boolean },
): Track[] {
  const foundOn = foundFinder(found);

  function guidesOf(track: Track, { first, last }: Range): LinkedTrack[] {
    const ends = [first - 1, last + 1].flatMap((frame) => {
      const box = boxAt(track, frame, draft.read);
      return box ? [{ ...box, frame: Math.min(Math.max(frame, run.first), run.last) }] : [];
    });
    const meets = (guide: LinkedTrack, end: Anchor) =>
      iou(boxIn(guide, end.frame) ?? end, end) >= CONTINUES_IOU;
    return ends
      .flatMap((end) => foundOn(end, CONTINUES_IOU) ?? [])
      .filter((guide) => ends.every((end) => meets(guide, end)));
  }

  function newBoxes(track: Track, stretch: Range): LinkedBox[] {
    const guides = guidesOf(track, stretch);
    const needsSight = draft.need("label", track.label).extent === "visible";
    const suits = (box: LinkedBox) =>
      !(needsSight && box.bridged) &&
      !obstacles.isRuledOut(box) &&
      (obstacles.keptTrackOn(box) ?? track).key === track.key;
    const boxes: LinkedBox[] = [];
    for (let frame = stretch.first; frame <= stretch.last; frame++) {
      const there = foundOn(boxAt(track, frame, draft.read)!, SAME_OBJECT_IOU);
      const box = [...guides, ...(there ? [there] : [])]
        .flatMap((guide) => boxIn(guide, frame) ?? [])
        .find(suits);
      if (box) boxes.push(box);
    }
    return boxes;
  }

  return tracks.flatMap((track) => {
    const boxes = modelStretches(draft, track, run).flatMap((stretch) => newBoxes(track, stretch));
    return boxes.length > 0 ? [draft.put("track", withModelBoxes(draft, track, boxes))] : [];
  });
}
