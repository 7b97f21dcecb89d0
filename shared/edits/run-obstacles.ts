import { iou, mix } from "../box.ts";
import { boxAt } from "../project/box-at.ts";
import { ofVideo } from "../project/record-set.ts";
import type { Anchor, Key, Track } from "../project/records.ts";
import { regionsAllow } from "../project/regions.ts";
import { indexByFrame } from "../project/track-facts.ts";
import { firstIndex, rangeAt, type Range } from "../range.ts";
import { SAME_OBJECT_IOU } from "./decisions.ts";
import type { Draft } from "./draft.ts";

export const checkedFrames = (draft: Draft, video: Key): Range[] =>
  ofVideo(draft, "marks", video).find(({ kind }) => kind === "checked")?.ranges ?? [];

/** Finds the track that has a box on the same object as a given box. */
export function trackFinder(
  tracks: readonly Track[],
  read: Draft["read"],
): (box: Anchor) => Track | undefined {
  const tracksAt = indexByFrame(tracks);
  return (box) => {
    let [best, bestOverlap]: [Track | undefined, number] = [undefined, SAME_OBJECT_IOU];
    for (const track of tracksAt(box.frame)) {
      const own = boxAt(track, box.frame, read);
      const overlap = own ? iou(own, box) : 0;
      if (overlap >= bestOverlap) [best, bestOverlap] = [track, overlap];
    }
    return best;
  };
}

/** Tells whether a person has ruled a box out: by checking its frame, by a region, or by deleting it before. */
export function ruledOut(draft: Draft, video: Key): (box: Anchor) => boolean {
  const checked = checkedFrames(draft, video);
  const regions = ofVideo(draft, "region", video);
  const deletedAt = indexByFrame(
    ofVideo(draft, "decision", video)
      .filter(({ kind }) => kind === "not-object")
      .map(({ anchors }) => ({
        anchors,
        spans: [{ first: anchors[0]!.frame, last: anchors.at(-1)!.frame }],
      })),
  );
  const wasDeleted = (box: Anchor) =>
    deletedAt(box.frame).some(({ anchors, spans }) => {
      if (!rangeAt(spans, box.frame)) return false;
      const index = firstIndex(anchors, ({ frame }) => frame >= box.frame);
      const [previous, next] = [anchors[Math.max(index - 1, 0)]!, anchors[index]!];
      const place = mix(previous, next, (box.frame - previous.frame) / (next.frame - previous.frame || 1));
      return iou(place, box) >= SAME_OBJECT_IOU;
    });
  return (box) =>
    rangeAt(checked, box.frame) !== undefined ||
    (regions.length > 0 && !regionsAllow(regions, box)) ||
    wasDeleted(box);
}
