import { isMotClass, motClassFor, PEDESTRIAN } from "../formats/mot/mot-classes.ts";
import type { Row } from "../formats/row.ts";
import { boxCount } from "../formats/text/wording.ts";
import type { Benchmark } from "./comparison.ts";

/** The rules that suit a ground truth. Only its sequence's name tells MOT20 from MOT17. */
export function inferBenchmark(
  truth: readonly Row[],
  sequenceName: string,
): { benchmark: Benchmark; note: string } {
  const everyBox = (reason: string) =>
    ({
      benchmark: "MOT15",
      note: `Scored as MOT15, where every box with flag 1 counts: ${reason}.`,
    }) as const;
  if (truth.every(({ motClass }) => motClass === null)) return everyBox("the ground truth has no classes");
  if (truth.some(hasOwnClass)) return everyBox("the ground truth's classes are not MOT's");
  if (!truth.some((row) => !row.ignore && isPedestrian(row)))
    return everyBox("the ground truth has no pedestrians");
  const benchmark = /^MOT20\b/i.test(sequenceName) ? "MOT20" : "MOT17";
  return {
    benchmark,
    note: `Scored as ${benchmark}, where class 1 counts and boxes on distractors are left out.`,
  };
}

/** Says so where a benchmark's rules pass over boxes that the ground truth flags for scoring. */
export function unscoredClassesNote(truth: readonly Row[], benchmark: Benchmark): string | null {
  if (benchmark === "MOT15") return null;
  const count = truth.reduce((sum, row) => sum + (row.ignore || isPedestrian(row) ? 0 : 1), 0);
  if (count === 0) return null;
  return `${benchmark} scores only class 1, which leaves out ${boxCount(count)} with flag 1. Score as MOT15 to count every class.`;
}

const isPedestrian = ({ motClass }: Row) => motClass === null || motClass === PEDESTRIAN;

/** Class 1 may have any name. Another class that is flagged for scoring must mean what it means in MOT. */
function hasOwnClass({ motClass, label, ignore }: Row): boolean {
  if (motClass === null || motClass === PEDESTRIAN) return false;
  return !isMotClass(motClass) || (!ignore && label !== null && motClassFor(label) !== motClass);
}
