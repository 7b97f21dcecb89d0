import type { DetectedFrame, Detection } from "../detection.ts";
import type { Row } from "../formats/row.ts";

export function framesFromRows(rows: Row[], label: string): DetectedFrame[] {
  const byFrame = new Map<number, Detection[]>();
  for (const { frame, x, y, width, height, score } of rows) {
    if (!byFrame.has(frame)) byFrame.set(frame, []);
    byFrame.get(frame)!.push({ x, y, width, height, score: Math.min(Math.max(score ?? 1, 0), 1), label });
  }
  return [...byFrame].map(([frame, detections]) => ({ frame, detections })).sort((a, b) => a.frame - b.frame);
}
