import { UserError } from "../user-error.ts";
import { MOT } from "./dialects.ts";
import { findRepeatedId } from "./frame-groups.ts";
import type { TextReader } from "./lines.ts";
import { interpretColumns, type MotKind } from "./mot-kinds.ts";
import { fromMotPixel } from "./mot-pixels.ts";
import type { Row } from "./row.ts";
import { tableReader } from "./table-reader.ts";
import { boxCount, grouped, lineError } from "./wording.ts";

export const MAX_ROWS = 10_000_000;
const MAX_FRAME = 2 ** 31 - 1;

export interface MotOptions {
  /** What the file is known to be. Without it, the content decides. */
  expect?: MotKind;
  /** The video that the file belongs to; a frame past its end is refused. */
  video?: { name: string; frames: number };
  /** Gives the lines of `labels.txt`, or null where there is none. Called only for a file with classes. */
  labels?: () => string[] | null;
  /** The rows will be scored, not kept, so allow what TrackEval does: negative sizes, any class or confidence. */
  scoring?: boolean;
}

export interface MotFile {
  /** In the file's order. */
  rows: Row[];
  kind: MotKind;
  /** What was assumed, in whole sentences. */
  notes: string[];
}

export function motReader(fileName: string, options: MotOptions = {}): TextReader<MotFile> {
  const rows: Row[] = [];
  const lines: number[] = [];
  let withoutArea = 0;

  const allowNan = Boolean(options.scoring) && options.expect === "results";
  const table = tableReader(fileName, MOT, { allowNan }, (values, line) => {
    const row: Row = {
      frame: values[0]!,
      id: values[1] === -1 ? null : values[1]!,
      x: fromMotPixel(values[2]!),
      y: fromMotPixel(values[3]!),
      width: values[4]!,
      height: values[5]!,
      // Columns 7 to 9 wait here as they are, until the whole file has shown what they mean.
      score: orNull(values[6]!),
      label: null,
      motClass: orNull(values[7]!),
      visibility: orNull(values[8]!),
      ignore: false,
    };
    const problem = findProblem(row, options);
    if (problem) throw lineError(fileName, line, problem);
    if (row.width <= 0 || row.height <= 0) withoutArea++;
    lines.push(line);
    if (rows.push(row) > MAX_ROWS) {
      throw new UserError(`${fileName} is over the limit of ${grouped(MAX_ROWS)} rows. Split it by frames.`);
    }
  });

  function end(): MotFile {
    const { layout, notes } = table.end();
    if (!layout) {
      if (options.expect === "results") return { rows, kind: "results", notes: ["It has no boxes."] };
      throw new UserError(`${fileName} is empty: it has no rows of ${MOT.shape}. Is this the right file?`);
    }
    const errorAt = (index: number, problem: string) => lineError(fileName, lines[index]!, problem);
    const repeated = options.expect === "detections" ? null : findRepeatedId(rows);
    if (repeated) {
      const [earlier, later] = repeated;
      const { id, frame } = rows[later]!;
      const problem = `ID ${id} is in frame ${frame} twice, here and on line ${lines[earlier]}.`;
      throw errorAt(later, `${problem} Remove one row, or give it another ID.`);
    }
    const kind = interpretColumns({ rows, layout, notes, errorAt }, options);
    if (withoutArea > 0) notes.push(`It has ${boxCount(withoutArea)} with no area, which nothing can match.`);
    return { rows, kind, notes };
  }

  return { write: table.write, end };
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

function findProblem(
  { frame, id, width, height }: Row,
  { video, scoring, expect }: MotOptions,
): string | null {
  if (frame === 0)
    return "frame 0, but MOT counts frames from 1. If this file counts from 0, add 1 to every frame.";
  if (!Number.isInteger(frame) || frame < 0 || frame > MAX_FRAME) {
    return `${frame} is not a frame number. The first column must be a whole number from 1 to ${grouped(MAX_FRAME)}.`;
  }
  if (video && frame > video.frames) {
    return `frame ${frame} is past the end of ${video.name} (${video.frames} frames). Is this the right video?`;
  }
  if (id !== null && expect !== "detections" && (!Number.isInteger(id) || id < 0)) {
    return `${id} is not an ID. Use a whole number from 0 up, or -1 for a box with no track.`;
  }
  if (!scoring && (width < 0 || height < 0)) {
    return `the box has a negative size, ${width} by ${height}. The columns must be ${MOT.shape}; correct or remove the row.`;
  }
  return null;
}
