import { iou } from "../box.ts";
import { boxAt, boxBefore, boxFrom } from "../project/box-at.ts";
import type { Anchor, Key, Path, Track } from "../project/records.ts";
import type { Range } from "../range.ts";
import type { Draft } from "./draft.ts";

/** Boxes that overlap this much are taken to be on one object. */
export const SAME_OBJECT_IOU = 0.5;
const ANCHORS_PER_SECOND = 4;

export const anchorOf = ({ frame, x, y, width, height }: Anchor): Anchor => ({ frame, x, y, width, height });

/** Stores that the object on one path before a frame is, or is not, the one on another path from that frame on. */
export function decide(
  draft: Draft,
  video: Key,
  kind: "same" | "different",
  earlier: Path,
  later: Path,
  frame: number,
): void {
  const anchors = [boxBefore(earlier, frame, draft.read), boxFrom(later, frame, draft.read)].filter(
    (box) => box !== null,
  );
  if (anchors.length === 2)
    draft.put("decision", { key: draft.newKey(), video, kind, anchors: anchors.map(anchorOf) });
}

/**
 * Stores that a model's boxes in these spans were on nothing. Where a track that remains has the same box,
 * the removed one was only a duplicate, and nothing is stored.
 */
export function decideNotObject(
  draft: Draft,
  track: Track,
  spans: readonly Range[],
  remaining: (frame: number) => readonly Track[],
): void {
  const step = Math.max(1, Math.round(draft.need("video", track.video).fps / ANCHORS_PER_SECOND));
  const isFalse = (box: Anchor) =>
    !remaining(box.frame).some((other) => {
      const otherBox = boxAt(other, box.frame, draft.read);
      return otherBox && iou(box, otherBox) >= SAME_OBJECT_IOU;
    });
  for (const span of spans) {
    const stretches: Anchor[][] = [[]];
    for (let frame = span.first; frame < span.last + step; frame += step) {
      const box = boxAt(track, Math.min(frame, span.last), draft.read)!;
      if (box.score !== null && isFalse(box)) stretches.at(-1)!.push(anchorOf(box));
      else stretches.push([]);
    }
    for (const anchors of stretches)
      if (anchors.length > 0)
        draft.put("decision", { key: draft.newKey(), video: track.video, kind: "not-object", anchors });
  }
}
