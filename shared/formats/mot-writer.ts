import { PEDESTRIAN } from "./mot-classes.ts";
import { toMotPixel } from "./mot-pixels.ts";
import type { Row } from "./row.ts";

/** A number this close to one with four decimals is that number, plus the error of a sum or two. */
const FLOAT_NOISE = 1e-12;

/**
 * One line of ground truth (`mot`) or of tracker output (`mot-results`), with its newline.
 * Numbers keep all their digits, so that imported ones come back unchanged: round computed ones first.
 * Where the row has none, the ID and visibility are -1, and the class and confidence 1.
 */
export function formatMotRow(row: Row, format: "mot" | "mot-results"): string {
  const corner = `${decimal(toMotPixel(row.x))},${decimal(toMotPixel(row.y))}`;
  const start = `${row.frame},${row.id ?? -1},${corner},${decimal(row.width)},${decimal(row.height)}`;
  return format === "mot"
    ? `${start},${row.ignore ? 0 : 1},${row.motClass ?? PEDESTRIAN},${decimal(row.visibility ?? -1)}\n`
    : `${start},${decimal(row.score ?? 1)},-1,-1,-1\n`;
}

function decimal(value: number): string {
  if (!(Math.abs(value) < 1e21)) throw new RangeError(`${value} cannot be written to a MOT file.`);
  const short = Math.round(value * 1e4) / 1e4;
  if (Math.abs(value - short) < FLOAT_NOISE) return String(short);
  if (Math.abs(value) >= 1e-6) return String(value);
  const [digits = "", exponent] = value.toExponential().split("e-");
  return `${value < 0 ? "-" : ""}0.${"0".repeat(Number(exponent) - 1)}${digits.replace(/\D/g, "")}`;
}
