import { iou, mix } from "../box.ts";
import type { Anchor, Decision, Region } from "../project/records.ts";
import { regionsAllow } from "../project/regions.ts";
import { indexByFrame } from "../project/track-facts.ts";
import { firstIndex, rangeAt } from "../range.ts";

/** Boxes that overlap this much are taken to be on one object. */
const DELETED_IOU = 0.5;

/** What a person has said about a video, which no linking may overrule. */
export interface Constraints {
  /** The oldest first. Of two that contradict each other, the newer holds. */
  decisions: readonly Pick<Decision, "kind" | "anchors">[];
  regions: readonly Region[];
  /** How many objects there are in all, or 0 where that is not known. */
  count: number;
}

export const UNCONSTRAINED: Constraints = { decisions: [], regions: [], count: 0 };

/** Tells whether a box is one that a region rules out, or that a person deleted before. */
export function excludedBy({ decisions, regions }: Omit<Constraints, "count">): (box: Anchor) => boolean {
  const deletedAt = indexByFrame(
    decisions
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
      return iou(place, box) >= DELETED_IOU;
    });
  return (box) => (regions.length > 0 && !regionsAllow(regions, box)) || wasDeleted(box);
}
