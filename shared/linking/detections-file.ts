import { iou } from "../box.ts";
import type { DetectedFrame, Detection } from "../detection.ts";
import type { Row } from "../formats/row.ts";
import { logit, quantile, sigmoid } from "./statistics.ts";

/** The log odds of a calibrated detector's weakest and most confident boxes. */
const WEAKEST = logit(0.1);
const CONFIDENT = logit(0.93);

/** Boxes that overlap more than this are one object. Lower loses people who stand close. */
const DUPLICATE_IOU = 0.7;

/** The rows of any detector's file as a calibrated detector would have given them. */
export function framesFromRows(rows: Row[], label: string): DetectedFrame[] {
  const calibrate = calibration(rows.flatMap(({ score }) => score ?? []));
  const byFrame = new Map<number, Detection[]>();
  for (const row of rows.toSorted(byFrameThenScore)) {
    const { frame, x, y, width, height, score } = row;
    const kept = byFrame.get(frame) ?? [];
    byFrame.set(frame, kept);
    if (kept.every((other) => iou(other, row) < DUPLICATE_IOU))
      kept.push({ x, y, width, height, score: score === null ? 1 : calibrate(score), label });
  }
  return lookedAt([...byFrame.keys()]).map((frame) => ({ frame, detections: byFrame.get(frame) ?? [] }));
}

const byFrameThenScore = (a: Row, b: Row): number =>
  a.frame - b.frame || (b.score ?? 0) - (a.score ?? 0) || a.x - b.x || a.y - b.y;

/**
 * Shifts and squeezes the file's scores, as log odds, onto a calibrated detector's span. They are never
 * stretched, so that a file whose weak boxes were already removed keeps all that it has.
 */
function calibration(scores: number[]): (score: number) => number {
  const within = (top: number) => scores.every((score) => score >= 0 && score <= top);
  const whole = within(1) ? 1 : within(100) && !within(10) ? 100 : null;
  const odds = (score: number) => (whole ? logit(score / whole) : score);
  const top = odds(quantile(scores, 0.95));
  const squeeze = Math.min(1, (CONFIDENT - WEAKEST) / (top - odds(quantile(scores, 0.01))));
  return (score) => sigmoid(CONFIDENT + (odds(score) - top) * squeeze);
}

/** The frames with rows, and those between that the detector must have found empty, going by its usual step. */
function lookedAt(frames: number[]): number[] {
  const stride = quantile(
    frames.slice(1).map((frame, index) => frame - frames[index]!),
    0.25,
  );
  return frames.flatMap((frame, index) => {
    const count = Math.max(1, Math.round(((frames[index + 1] ?? frame) - frame) / stride) || 1);
    return Array.from({ length: count }, (_, step) => frame + step * stride);
  });
}
