import { iou } from "../shared/box.ts";
import type { Detection } from "../shared/detection.ts";

/** Weak detections cannot start a track, but they carry one through an occlusion. */
export const LOWEST_SCORE = 0.05;

/** Boxes this alike are one object under two names, such as car and truck. A rider and a bicycle differ more. */
const MAX_OVERLAP_ACROSS_CLASSES = 0.8;

/** Drops each box that a better one overlaps by more than `maxOverlap` (IoU). The best come first. */
export function distinctDetections(candidates: Detection[], maxOverlap: number): Detection[] {
  const repeats = (a: Detection, b: Detection) =>
    iou(a, b) > (a.label === b.label ? maxOverlap : MAX_OVERLAP_ACROSS_CLASSES);
  return unrepeated(candidates, repeats);
}

/** Greedy suppression: best first, and at most `limit`, the candidates that repeat no better one. */
export function unrepeated<T extends { score: number }>(
  candidates: T[],
  repeats: (better: T, candidate: T) => boolean,
  limit = Infinity,
): T[] {
  const kept: T[] = [];
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score))
    if (kept.length < limit && !kept.some((better) => repeats(better, candidate))) kept.push(candidate);
  return kept;
}
