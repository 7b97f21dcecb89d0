import { iou, type Box } from "../box.ts";
import type { Detection } from "../detection.ts";

const MATCH_IOU = 0.5;
/** From here on a detection counts as a claim, which is right or false. */
const CLAIM_SCORE = 0.5;

export interface ScoredFrame {
  truth: (Box & { label: string })[];
  detections: Detection[];
}

export interface DetectionScore {
  /** Average precision at an IoU of 0.5, over all labels together, from 0 to 1. */
  ap50: number;
  objects: number;
  /** How many of the confident detections are objects, and how many are not. */
  found: number;
  false: number;
}

/** Best first, each detection takes the free object of its label that it overlaps most. */
function judge({ truth, detections }: ScoredFrame): { score: number; right: boolean }[] {
  const free = new Set(truth);
  return detections
    .toSorted((a, b) => b.score - a.score)
    .map((detection) => {
      const [match] = [...free]
        .filter((box) => box.label === detection.label && iou(box, detection) >= MATCH_IOU)
        .sort((a, b) => iou(b, detection) - iou(a, detection));
      return { score: detection.score, right: match !== undefined && free.delete(match) };
    });
}

/** Precision is interpolated at every recall, as in PASCAL VOC from 2010 on. */
export function scoreDetections(frames: ScoredFrame[]): DetectionScore {
  const objects = frames.reduce((sum, { truth }) => sum + truth.length, 0);
  const ranked = frames.flatMap(judge).sort((a, b) => b.score - a.score);
  const ranks = ranked.flatMap(({ right }, rank) => (right ? [rank + 1] : []));
  let [precision, sum] = [0, 0];
  for (let hits = ranks.length; hits > 0; hits--) {
    precision = Math.max(precision, hits / ranks[hits - 1]!);
    sum += precision;
  }
  const claims = ranked.filter(({ score }) => score >= CLAIM_SCORE);
  const found = claims.filter(({ right }) => right).length;
  return { ap50: objects && sum / objects, objects, found, false: claims.length - found };
}
