import { isMotClass } from "./mot-classes.ts";
import type { Row } from "../row.ts";
import type { Layout } from "../table/table-layout.ts";

export type MotKind = "ground-truth" | "results" | "detections";

const [CLASS, VISIBILITY, TENTH] = [7, 8, 9];

/** What holds for a whole file, seen while `score`, `motClass` and `visibility` are just columns 7, 8 and 9. */
export class Survey {
  anyId = false;
  anyLoose = false;
  anyFrameZero = false;
  wholePixels = true;
  onlyFlags = true;
  anyFlagOne = false;
  anySeventh = false;
  seventhUnset = true;
  eighthUnset = true;
  onlyMotClasses = true;
  anyWholeEighth = false;
  anyEighthZero = false;
  anyEighthAboveOne = false;

  see({ frame, id, x, y, width, height, score, motClass }: Row): void {
    if (id === null) this.anyLoose = true;
    else this.anyId = true;
    this.anyFrameZero ||= frame === 0;
    this.wholePixels &&= x % 1 === 0 && y % 1 === 0 && width % 1 === 0 && height % 1 === 0;
    this.onlyFlags &&= score === 0 || score === 1;
    this.anyFlagOne ||= score === 1;
    this.anySeventh ||= score !== null;
    this.seventhUnset &&= score === -1;
    this.eighthUnset &&= motClass === -1;
    this.onlyMotClasses &&= isMotClass(motClass ?? 0);
    this.anyWholeEighth ||= Number.isInteger(motClass);
    this.anyEighthZero ||= motClass === 0;
    this.anyEighthAboveOne ||= motClass !== null && motClass > 1;
  }
}

/** Decides what kind of file it is, and whether its columns 8 and 9 are a class and a visibility. */
export function tellKind(
  survey: Survey,
  layout: Layout,
  { expect, scoring }: { expect?: MotKind; scoring?: boolean },
  notes: string[],
): { kind: MotKind; classes: boolean } {
  const classes = hasClasses(survey, layout, Boolean(scoring));
  const kind = expect ?? guessKind(survey, layout, classes, notes);
  if (kind !== "ground-truth" && survey.anyEighthAboveOne)
    notes.push(`Column 8 was not read: ${kind} in MOT format have no classes.`);
  if (kind === "ground-truth" && !classes && layout.cellOf[CLASS]! >= 0 && !expect)
    notes.push("Read as MOT15 ground truth: column 7 is a flag, and column 8 is not a class.");
  return { kind, classes: classes && kind === "ground-truth" };
}

/** MOT15 has ten columns, of which the last three are a position in the world. */
function hasClasses(survey: Survey, layout: Layout, scoring: boolean): boolean {
  if (layout.named[CLASS] || layout.named[VISIBILITY]) return true;
  if (layout.cellOf[CLASS] === -1) return false;
  // TrackEval takes column 8 for the class however many follow it.
  if (layout.cellOf[TENTH]! >= 0) return scoring && survey.onlyMotClasses;
  return survey.anyWholeEighth;
}

function guessKind(survey: Survey, layout: Layout, classes: boolean, notes: string[]): MotKind {
  if (survey.onlyFlags && classes && !survey.eighthUnset) return "ground-truth";
  if (!survey.anyId) return "detections";
  if (!survey.anySeventh) {
    notes.push("Read as ground truth with every box scored, as it has no flag or confidence.");
    return "ground-truth";
  }
  if (survey.onlyFlags && survey.anyFlagOne) {
    if (layout.cellOf[CLASS] === -1) notes.push("Read as ground truth, as column 7 holds only 0 and 1.");
    return "ground-truth";
  }
  notes.push("Read as tracker results, with column 7 as the confidence.");
  return "results";
}
