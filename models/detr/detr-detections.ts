import type { Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { classesOfScores } from "../coco-classes.ts";
import { distinctDetections, LOWEST_SCORE } from "../distinct-detections.ts";
import { rowOf, type Tensor } from "../graph/tensor.ts";
import { fromCentre } from "../onnx-detector/layout.ts";
import { detrScore } from "./detr-score.ts";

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
    const row = rowOf(logits, query);
    const { label, index } = classes.reduce((best, other) =>
      row[other.index]! > row[best.index]! ? other : best,
    );
    const score = detrScore(row, index);
    if (!(score >= LOWEST_SCORE)) continue;
    candidates.push({ ...fromCentre(rowOf(boxes, query), video), score, label });
  }
  return distinctDetections(candidates, MAX_OVERLAP);
}
