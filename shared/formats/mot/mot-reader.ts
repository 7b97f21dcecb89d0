import { UserError } from "../../user-error.ts";
import { MOT } from "../table/dialects.ts";
import { findRepeatedId } from "../rows/frame-groups.ts";
import { MAX_FRAMES, MAX_LABELS, MAX_ROWS } from "../reading/limits.ts";
import type { TextReader } from "../text/lines.ts";
import { type Flavour, isDarkLabel, motFlavour, type Surroundings, tellFlavour } from "./mot-flavours.ts";
import { type MotKind, Survey, tellKind } from "./mot-kinds.ts";
import { fromMotPixel } from "./mot-pixels.ts";
import { idOrNull, orNull } from "../rows/numbers.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { newRow, type Row } from "../row.ts";
import { idProblem, pastTheEnd, visibilityProblem } from "../rows/row-problems.ts";
import { tableReader } from "../table/table-reader.ts";
import { boxCount, grouped, lineError } from "../text/wording.ts";

export interface MotOptions {
  /** What the file is known to be. Without it, the content decides. */
  expect?: MotKind;
  /** The video that the file belongs to; a frame past its end is refused. */
  video?: { name: string; frames: number };
  /** Gives the lines of `labels.txt`, or null where there is none. Called only for a file with classes. */
  labels?: () => string[] | null;
  /** The rows will be scored, not kept, so allow what TrackEval does: negative sizes, any class or confidence. */
  scoring?: boolean;
  /** With these, other tools' flavours are recognised. Without, everything must count from 1. */
  surroundings?: Surroundings;
  /** Whether a file with no rows is a sequence with no objects. Results always may be. */
  mayBeEmpty?: boolean;
}

export interface MotTable {
  /** In the file's order. */
  rows: PackedRows;
  kind: MotKind;
  flavour: Flavour;
  /** What was assumed, in whole sentences. */
  notes: string[];
}

export function motReader(fileName: string, options: MotOptions = {}): TextReader<MotTable> {
  const rows = new PackedRows();
  const survey = new Survey();
  let withoutArea = 0;

  const allowNan = Boolean(options.scoring) && options.expect === "results";
  const table = tableReader(fileName, MOT, { allowNan }, (values, line) => {
    const box = { x: values[2]!, y: values[3]!, width: values[4]!, height: values[5]! };
    const row = newRow(values[0]!, idOrNull(values[1]!), box, null);
    // Columns 7 to 9 wait here as they are, until the whole file has shown what they mean.
    row.score = orNull(values[6]!);
    row.motClass = orNull(values[7]!);
    row.visibility = orNull(values[8]!);
    const problem = findProblem(row, options);
    if (problem) throw lineError(fileName, line, problem);
    if (row.width <= 0 || row.height <= 0) withoutArea++;
    survey.see(row);
    rows.push(row, line);
    if (rows.length > MAX_ROWS)
      throw new UserError(`${fileName} is over the limit of ${grouped(MAX_ROWS)} rows. Split it by frames.`);
  });

  function end(): MotTable {
    const { layout, notes } = table.end();
    const { expect, surroundings, scoring } = options;
    if (!layout) {
      const kind = expect ?? "ground-truth";
      if (kind === "results" || options.mayBeEmpty)
        return { rows, kind, flavour: motFlavour(kind), notes: ["It has no boxes."] };
      throw new UserError(`${fileName} is empty: it has no rows of ${MOT.shape}. Is this the right file?`);
    }
    // A file read with its surroundings is checked later, as those of every format are.
    const repeated = expect === "detections" || surroundings ? null : findRepeatedId(rows, 1);
    if (repeated) throw lineError(fileName, rows.lineAt(repeated.index), repeated.problem);

    const drawn = surroundings && isDarkLabel(survey, surroundings);
    const told = drawn
      ? { kind: "ground-truth" as const, classes: false }
      : tellKind(survey, layout, options, notes);
    const { kind, classes } = told;
    const flavour = surroundings ? tellFlavour(survey, told, surroundings, notes) : motFlavour(kind);
    const labels = (classes && options.labels?.()) || null;
    if (labels) notes.push("Labels are from labels.txt, which names one class to a line.");

    rows.update((row, index) => {
      row.frame += 1 - flavour.firstFrame;
      if (flavour.pixelOrigin === 1) {
        row.x = fromMotPixel(row.x);
        row.y = fromMotPixel(row.y);
      }
      if (kind === "detections") row.id = null;
      if (survey.seventhUnset) row.score = null;
      if (!classes) row.motClass = row.visibility = null;
      const problem =
        (kind === "ground-truth" ? readFlag(row) : null) ??
        readClass(row, flavour.firstClass, labels, scoring);
      if (problem) throw lineError(fileName, rows.lineAt(index), problem);
    });
    if (withoutArea > 0) notes.push(`It has ${boxCount(withoutArea)} with no area, which nothing can match.`);
    return { rows, kind, flavour, notes };
  }

  return { write: table.write, end };
}

function findProblem({ frame, id, width, height }: Row, options: MotOptions): string | null {
  const { video, scoring, expect, surroundings } = options;
  if (frame === 0 && !surroundings)
    return "frame 0, but MOT counts frames from 1. If this file counts from 0, add 1 to every frame.";
  if (!Number.isInteger(frame) || frame < 0 || frame > MAX_FRAMES)
    return `${frame} is not a frame number. The first column must be a whole number from 1 to ${grouped(MAX_FRAMES)}.`;
  if (video && frame > video.frames) return pastTheEnd(`frame ${frame}`, video);
  if (!scoring && (width < 0 || height < 0))
    return `the box has a negative size, ${width} by ${height}. The columns must be ${MOT.shape}; correct or remove the row.`;
  return expect === "detections" ? null : idProblem(id);
}

/** These two give a column its meaning, in place, and return what is wrong with it. */
function readFlag(row: Row): string | null {
  if (row.score !== null && !Number.isInteger(row.score)) {
    const problem = `the flag in column 7 is ${row.score}, where ground truth has 0 or 1.`;
    return `${problem} Is this a tracker's output? To use it as ground truth, set the column to 1.`;
  }
  row.ignore = row.score === 0;
  row.score = null;
  return null;
}

function readClass(row: Row, firstClass: 0 | 1, labels: string[] | null, scoring = false): string | null {
  const written = row.motClass === -1 ? null : row.motClass;
  row.motClass = written === null ? null : written + 1 - firstClass;
  if (row.motClass !== null)
    row.label = labels ? labels[row.motClass - 1] || null : firstClass === 0 ? `class ${written}` : null;
  if (scoring) return null;
  if (row.motClass === 0)
    return "class 0, but MOT counts classes from 1. If this file counts from 0, add 1 to every class.";
  if (written !== null && (!Number.isInteger(written) || written < 0 || written > MAX_LABELS))
    return `${written} is not a class. Use a whole number from 1 to ${grouped(MAX_LABELS)}, or -1 for none.`;
  if (written !== null && labels && row.label === null)
    return `class ${written} has no name on line ${row.motClass} of labels.txt. Add it there, or move labels.txt away.`;
  return visibilityProblem(row.visibility);
}
