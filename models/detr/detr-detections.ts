import type { Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { classesOfScores } from "../coco-classes.ts";
import { distinctDetections, LOWEST_SCORE } from "../distinct-detections.ts";
import type { Tensor } from "../graph/tensor.ts";
import { calibrateDetrScore } from "./detr-score.ts";

/** DETR keeps overlapping objects apart by itself, so only near copies are dropped. */
const MAX_OVERLAP = 0.7;

export function detrDetections(
  { logits, boxes }: Record<"logits" | "boxes", Tensor>,
  video: Size,
): Detection[] {
  const [, queries = 0, scores = 0] = logits.shape;
  const classes = classesOfScores(scores - 1);
  const candidates: Detection[] = [];
  for (let query = 0; query < queries; query++) {
    const row = logits.data.subarray(query * scores, (query + 1) * scores);
    const { label, index } = classes.reduce((best, other) =>
      row[other.index]! > row[best.index]! ? other : best,
    );
    const score = calibrateDetrScore(1 / row.reduce((sum, logit) => sum + Math.exp(logit - row[index]!), 0));
    if (!(score >= LOWEST_SCORE)) continue;
    const [centreX = 0, centreY = 0, width = 0, height = 0] = boxes.data.subarray(4 * query, 4 * query + 4);
    candidates.push({
      x: (centreX - width / 2) * video.width,
      y: (centreY - height / 2) * video.height,
      width: width * video.width,
      height: height * video.height,
      score,
      label,
    });
  }
  return distinctDetections(candidates, MAX_OVERLAP);
}
