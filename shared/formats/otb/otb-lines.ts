import { rounded, type Box } from "../../box.ts";
import { bareNumber, likeliestDelimiter, parseDecimal, splitCells } from "../table/cells.ts";
import { decimalMarks } from "../table/decimal-marks.ts";
import { enclosing } from "../rows/geometry.ts";
import { MAX_FRAMES } from "../reading/limits.ts";
import { lineReader, type TextReader } from "../text/lines.ts";
import { NO_BOX } from "../reading/recognise.ts";
import { looksLikeRow } from "../table/table-layout.ts";
import { isSkipped, MAX_TITLE_LINES } from "../table/table-reader.ts";
import { grouped, lineError, quote } from "../text/wording.ts";

/** One object's box on each frame of a video, or null where it has none. */
export type FrameBoxes = (Box | null)[];

export const ABSENT = "nan,nan,nan,nan\n";

export function otbLine(box: Box | null | undefined): string {
  if (!box) return ABSENT;
  const { x, y, width, height } = rounded(box);
  return `${[x, y, width, height].join(",")}\n`;
}

export interface OtbFile {
  boxes: FrameBoxes;
  /** The line of the first frame. */
  firstLine: number;
  /** Whether it gave four corners, as VOT does, of which the enclosing box was taken. */
  polygons: boolean;
}

/** Reads one `x,y,w,h` line for each frame. A line of `nan`, or a box of no size, says that there is none. */
export function otbReader(fileName: string): TextReader<OtbFile> {
  const file: OtbFile = { boxes: [], firstLine: 1, polygons: false };
  const marks = decimalMarks(fileName);
  let title: { text: string; line: number } | undefined;
  let delimiter = ",";
  const notARow = (text: string, line: number) =>
    lineError(fileName, line, `${quote(text)} is not a row of x,y,w,h. Is this the right file?`);

  function boxOf(text: string, line: number): Box | null {
    let cells = splitCells(text, delimiter);
    if (cells.length !== 4 || !cells.every(bareNumber))
      cells = splitCells(text, (delimiter = likeliestDelimiter(text)));
    const bare = cells.map((cell) => bareNumber(cell) ?? "nan");
    const numbers = bare.map(parseDecimal);
    if ((numbers.length !== 4 && numbers.length !== 8) || !numbers.every(Number.isFinite))
      throw notARow(text, line);
    for (const cell of bare) marks.see(cell, line);
    const [x = 0, y = 0, width = 0, height = 0] = numbers;
    const along = (axis: number) => numbers.filter((_, at) => at % 2 === axis);
    file.polygons ||= numbers.length === 8;
    const box = numbers.length === 8 ? enclosing(along(0), along(1)) : { x, y, width, height };
    return box.width > 0 && box.height > 0 ? box : null;
  }

  const lines = lineReader(fileName, (chunk, start, end, line) => {
    const text = chunk.slice(start, end).trim();
    if (/^[\s,;|]*$/.test(text)) return;
    const absent = NO_BOX.test(text.replaceAll('"', ""));
    if (file.boxes.length === 0) {
      if (!absent && isTitle(text) && line <= MAX_TITLE_LINES) return void (title ??= { text, line });
      if (title) file.firstLine = line;
    }
    const expected = file.firstLine + file.boxes.length;
    if (isSkipped(text)) return;
    if (expected < line)
      throw lineError(fileName, expected, "has no box. Write nan,nan,nan,nan for a frame with none.");
    if (file.boxes.push(absent ? null : boxOf(text, line)) > MAX_FRAMES)
      throw lineError(fileName, line, `over the limit of ${grouped(MAX_FRAMES)} frames. Split the file.`);
  });

  function end(): OtbFile {
    lines.end();
    if (title && file.boxes.length === 0) throw notARow(title.text, title.line);
    marks.settle(delimiter);
    return file;
  }

  return { write: lines.write, end };
}

/** A first row with a word for a number must not pass for a title: every frame would shift by one. */
function isTitle(text: string): boolean {
  const cells = splitCells(text, likeliestDelimiter(text));
  const faulty = cells.length <= 4 && cells.filter(bareNumber).length >= 3;
  return isSkipped(text) || !(looksLikeRow(cells) || faulty);
}
