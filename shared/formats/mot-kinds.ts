import { isMotClass } from "./mot-classes.ts";
import type { MotOptions } from "./mot-reader.ts";
import type { Row } from "./row.ts";
import type { Layout } from "./table-layout.ts";

export type MotKind = "ground-truth" | "results" | "detections";

/** A file whose `score`, `motClass` and `visibility` still hold columns 7, 8 and 9, whatever those mean. */
interface RawFile {
  rows: Row[];
  layout: Layout;
  notes: string[];
  errorAt: (rowIndex: number, problem: string) => Error;
}

const [CLASS, VISIBILITY, TENTH] = [7, 8, 9];

/** Decides what kind of file it is, and gives the columns after the box their meaning, in place. */
export function interpretColumns(file: RawFile, options: MotOptions): MotKind {
  const classes = hasClasses(file, options);
  const kind = options.expect ?? guessKind(file, classes);
  if (kind === "ground-truth") {
    readFlags(file);
    if (classes) readClasses(file, options);
    else dropClasses(file.rows);
    if (!classes && file.layout.cellOf[CLASS]! >= 0 && !options.expect) {
      file.notes.push("Read as MOT15 ground truth: column 7 is a flag, and column 8 is not a class.");
    }
    return kind;
  }

  const { rows, notes } = file;
  if (rows.some(({ motClass }) => motClass !== null && motClass > 1)) {
    notes.push(`Column 8 was not read: ${kind} in MOT format have no classes.`);
  }
  dropClasses(rows);
  const unscored = rows.every(({ score }) => score === -1);
  for (const row of rows) {
    if (unscored) row.score = null;
    if (kind === "detections") row.id = null;
  }
  return kind;
}

/** MOT15 has ten columns, of which the last three are a position in the world. */
function hasClasses({ rows, layout }: RawFile, { scoring }: MotOptions): boolean {
  if (layout.named[CLASS] || layout.named[VISIBILITY]) return true;
  if (layout.cellOf[CLASS] === -1) return false;
  // TrackEval takes column 8 for the class however many follow it.
  if (layout.cellOf[TENTH]! >= 0)
    return Boolean(scoring) && rows.every(({ motClass }) => isMotClass(motClass ?? 0));
  return rows.some(({ motClass }) => Number.isInteger(motClass));
}

const isFlag = (value: number | null) => value === 0 || value === 1;

function guessKind({ rows, layout, notes }: RawFile, classes: boolean): MotKind {
  const flags = rows.every(({ score }) => isFlag(score));
  if (flags && classes && rows.some(({ motClass }) => motClass !== -1)) return "ground-truth";
  if (rows.every(({ id }) => id === null)) return "detections";
  if (rows.every(({ score }) => score === null)) {
    notes.push("Read as ground truth with every box scored, as it has no flag or confidence.");
    return "ground-truth";
  }
  if (flags && rows.some(({ score }) => score === 1)) {
    if (layout.cellOf[CLASS] === -1) notes.push("Read as ground truth, as column 7 holds only 0 and 1.");
    return "ground-truth";
  }
  notes.push("Read as tracker results, with column 7 as the confidence.");
  return "results";
}

function readFlags({ rows, errorAt }: RawFile) {
  rows.forEach((row, index) => {
    if (row.score !== null && !Number.isInteger(row.score)) {
      const problem = `the flag in column 7 is ${row.score}, where ground truth has 0 or 1.`;
      throw errorAt(
        index,
        `${problem} Is this a tracker's output? To use it as ground truth, set the column to 1.`,
      );
    }
    row.ignore = row.score === 0;
    row.score = null;
  });
}

function dropClasses(rows: Row[]) {
  for (const row of rows) row.motClass = row.visibility = null;
}

function readClasses({ rows, notes, errorAt }: RawFile, { labels: readLabels, scoring }: MotOptions) {
  const labels = readLabels?.();
  if (labels) notes.push("Labels are from labels.txt: class n is its line n.");
  rows.forEach((row, index) => {
    if (row.motClass === -1) row.motClass = null;
    if (row.motClass !== null) row.label = labels?.[row.motClass - 1] || null;
    const problem = scoring ? null : findClassProblem(row, Boolean(labels));
    if (problem) throw errorAt(index, problem);
  });
}

function findClassProblem({ motClass, label, visibility }: Row, labelled: boolean): string | null {
  if (motClass === 0)
    return "class 0, but MOT counts classes from 1. If this file counts from 0, add 1 to every class.";
  if (motClass !== null && (!Number.isInteger(motClass) || motClass < 0)) {
    return `${motClass} is not a class. Use a whole number from 1 up, or -1 for none.`;
  }
  if (motClass !== null && labelled && label === null) {
    return `class ${motClass} has no name on line ${motClass} of labels.txt. Add it there, or move labels.txt away.`;
  }
  if (visibility !== null && visibility !== -1 && (visibility < 0 || visibility > 1)) {
    return `the visibility is ${visibility}. Use a share from 0 to 1, or -1 for unknown.`;
  }
  return null;
}
