import { PEDESTRIAN } from "./mot-classes.ts";
import { toMotPixel } from "./mot-pixels.ts";
import { decimal } from "../rows/numbers.ts";
import type { Row } from "../row.ts";

/**
 * One line of ground truth (`mot`, or `cvat-mot` with pixels from 0) or of tracker output (`mot-results`), with its newline.
 * Numbers keep all their digits, so that imported ones come back unchanged: round computed ones first.
 * Where the row has none, the ID and visibility are -1, and the class and confidence 1.
 */
export function formatMotRow(row: Row, format: "mot" | "mot-results" | "cvat-mot"): string {
  const corner =
    format === "cvat-mot"
      ? `${decimal(row.x)},${decimal(row.y)}`
      : `${decimal(toMotPixel(row.x))},${decimal(toMotPixel(row.y))}`;
  const start = `${row.frame},${row.id ?? -1},${corner},${decimal(row.width)},${decimal(row.height)}`;
  return format !== "mot-results"
    ? `${start},${row.ignore ? 0 : 1},${row.motClass ?? PEDESTRIAN},${decimal(row.visibility ?? -1)}\n`
    : `${start},${decimal(row.score ?? 1)},-1,-1,-1\n`;
}
