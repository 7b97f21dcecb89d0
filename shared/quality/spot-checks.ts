import { countFrames } from "../project/track-facts.ts";
import { lengthOf, subtract, union, type Range } from "../range.ts";

/** Of the normal distribution, for an interval of 95%. */
const Z = 1.96;

/** Any frame that was not checked before, each as likely as the next. `chance` is from 0 up to 1. */
export function pickSpot(frames: number, done: readonly Range[], chance: number): number | null {
  const open = subtract([{ first: 1, last: frames }], union(done));
  let skipped = Math.floor(chance * countFrames(open));
  for (const range of open) {
    if (skipped < lengthOf(range)) return range.first + skipped;
    skipped -= lengthOf(range);
  }
  return null;
}

/** The share of all frames that have an error, by Wilson's interval, which also holds where none was seen. */
export function errorRate(wrong: number, checked: number): { low: number; high: number } {
  const middle = wrong + Z ** 2 / 2;
  const reach = Z * Math.sqrt((wrong * (checked - wrong)) / checked + Z ** 2 / 4);
  const whole = checked + Z ** 2;
  return { low: Math.max(0, (middle - reach) / whole), high: Math.min(1, (middle + reach) / whole) };
}
