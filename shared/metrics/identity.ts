import type { Comparison } from "./comparison.ts";
import { heaviestPairing, type Link } from "./heaviest-pairing.ts";
import { MATCH_IOU } from "./match.ts";

/** The Identity metrics (Ristani et al., 2016): each true track is given one tracked ID for the whole video. */
export function identity({ overlaps, pairs, truth, tracked }: Comparison) {
  const agreed = new Int32Array(pairs.truth.length);
  for (let at = 0; at < overlaps.length; at++)
    if (overlaps.iou[at]! >= MATCH_IOU) agreed[overlaps.pair[at]!]!++;
  const links: Link[] = [];
  agreed.forEach((weight, pair) => {
    if (weight > 0) links.push({ row: pairs.truth[pair]!, column: pairs.tracked[pair]!, weight });
  });

  const IDTP = heaviestPairing(links);
  return {
    IDF1: IDTP / Math.max(1, (truth.boxes + tracked.boxes) / 2),
    IDP: IDTP / Math.max(1, tracked.boxes),
    IDR: IDTP / Math.max(1, truth.boxes),
    IDTP,
    IDFP: tracked.boxes - IDTP,
    IDFN: truth.boxes - IDTP,
  };
}
