import {
  bareNumber,
  isNumber,
  likeliestDelimiter,
  parseDecimal,
  scanPlainNumbers,
  splitCells,
} from "./cells.ts";
import { decimalMarks } from "./decimal-marks.ts";
import type { Dialect } from "./dialects.ts";
import { MAX_MAGNITUDE } from "../reading/limits.ts";
import { lineReader, type TextReader } from "../text/lines.ts";
import { findLayout, type Layout, type Line, looksLikeRow } from "./table-layout.ts";
import { lineError, quote } from "../text/wording.ts";

export const MAX_TITLE_LINES = 100;
const BLANK_OR_COMMENT = /^[\s,;|"\p{Cc}]*(#|```|$)/u;
/** A spreadsheet's #N/A or #DIV/0! at the head of a row of numbers, which is no comment. */
const FAULTY_CELL = /^[\s,;|"]*#[^\s\d,;|][^\s,;|]*([\s,;|"]+-?[\d.]+){3}/;
export const isSkipped = (text: string) => BLANK_OR_COMMENT.test(text) && !FAULTY_CELL.test(text);
const NOT_A_NUMBER = /^[+-]?(nan|inf)$/i;

export interface Table {
  /** Null for a file with no rows. */
  layout: Layout | null;
  /** The titles, headers and comments above the first row. */
  above: Line[];
  notes: string[];
}

/** A row as text, in a dialect that has some. */
export interface Cells {
  all: string[];
  layout: Layout;
}

/**
 * Reads a delimited file of numbers as people save it. `onRow` gets the dialect's fields in their order,
 * in an array that the next row reuses. An optional field is NaN where the file lacks it or, with
 * `allowNan`, says "nan" or "inf". A field of text is NaN too, and is found in the cells.
 */
export function tableReader(
  fileName: string,
  dialect: Dialect,
  { allowNan }: { allowNan: boolean },
  onRow: (values: Float64Array, line: number, cells: Cells) => void,
): TextReader<Table> {
  const values = new Float64Array(dialect.fields.length).fill(NaN);
  const marks = decimalMarks(fileName);
  const above: Line[] = [];
  let layout: Layout | null = null;
  let numbers = new Float64Array(0);
  let all: string[] = [];
  const hasText = dialect.fields.some(({ text }) => text);

  function notThisFormat({ text, line }: Line) {
    return lineError(
      fileName,
      line,
      `${quote(text)} is not a row of ${dialect.shape}. Is this the right file?`,
    );
  }

  function lookForFirstRow(text: string, line: number): Layout | null {
    const delimiter = likeliestDelimiter(text);
    const cells = splitCells(text, delimiter);
    if (!isSkipped(text) && looksLikeRow(cells)) {
      const found = findLayout(fileName, dialect, delimiter, { text, line }, above);
      const reach = Math.max(...found.cellOf) + 1;
      numbers = new Float64Array(dialect.ragged ? reach : cells.length);
      return found;
    }
    if (above.push({ text, line }) > MAX_TITLE_LINES) throw notThisFormat(above[0]!);
    return null;
  }

  function readCells(text: string, line: number, { delimiter, width, cellOf, line: firstLine }: Layout) {
    const cells = (all = splitCells(text, delimiter));
    if (dialect.ragged ? !cells.some(isNumber) : cells.length !== width) {
      if (!cells.some(isNumber)) throw notThisFormat({ text, line });
      const remedy =
        cells.length < width
          ? "Is the row cut off? Complete or remove it."
          : "Fill in the missing cells, or remove the extra ones.";
      throw lineError(
        fileName,
        line,
        `${cells.length} columns, where line ${firstLine} has ${width}. ${remedy}`,
      );
    }
    for (let field = 0; field < cellOf.length; field++) {
      const at = cellOf[field]!;
      if (at < 0) continue;
      const cell = cells[at] ?? "";
      if (dialect.fields[field]!.text || (cell === "" && dialect.ragged && field >= dialect.required)) {
        numbers[at] = NaN;
        continue;
      }
      const bare = bareNumber(cell);
      if (bare === null && !(allowNan && field >= dialect.required && NOT_A_NUMBER.test(cell))) {
        const found = cell === "" ? "empty" : `${quote(cell)}, not a number`;
        throw fieldError(line, field, at, `${found}. Correct it, or remove the row.`);
      }
      numbers[at] = bare === null ? NaN : parseDecimal(bare);
      if (bare !== null) marks.see(bare, line);
    }
  }

  function fieldError(line: number, field: number, at: number, problem: string) {
    return lineError(fileName, line, `column ${at + 1} (${dialect.fields[field]!.name}) is ${problem}`);
  }

  const lines = lineReader(fileName, (chunk, start, end, line) => {
    const quick =
      layout && !hasText && scanPlainNumbers(chunk, start, end, layout.delimiter, marks.proven(), numbers);
    if (!layout || !quick) {
      const text = chunk.slice(start, end);
      if (BLANK_OR_COMMENT.exec(text)?.[1] === "") return;
      layout ??= lookForFirstRow(text, line);
      if (!layout || text === layout.header || isSkipped(text)) return;
      readCells(text, line, layout);
    }
    const { cellOf, margin, delimiter } = layout;
    if (margin > 0 && splitCells(chunk.slice(start, end), delimiter).slice(0, margin).some(Boolean))
      throw lineError(
        fileName,
        layout.line,
        `column ${margin} is empty, but not on line ${line}. Fill it in, or remove the row.`,
      );
    for (let field = 0; field < cellOf.length; field++) {
      const at = cellOf[field]!;
      if (at < 0) continue;
      const value = (values[field] = numbers[at]!);
      if (Math.abs(value) > MAX_MAGNITUDE)
        throw fieldError(line, field, at, `${value}, which is too large. Correct it.`);
    }
    onRow(values, line, { all, layout });
  });

  function end(): Table {
    lines.end();
    if (!layout) {
      const isHeader = (text: string) =>
        dialect.fields[0]!.headers.some((name) => text.toLowerCase().startsWith(name));
      const stray = above.find(({ text }) => !BLANK_OR_COMMENT.test(text) && !isHeader(text));
      if (stray) throw notThisFormat(stray);
      return { layout, above, notes: [] };
    }
    marks.settle(layout.delimiter);
    const notes = [];
    const { header } = layout;
    if (above.some(({ text }) => text !== header && !isSkipped(text)))
      notes.push(`What stands above line ${layout.line} was taken for a title or header.`);
    const unread = layout.width - layout.cellOf.filter((at) => at >= 0).length;
    if (unread > 0 && !dialect.ragged) notes.push(`${unread} of the ${layout.width} columns were not read.`);
    return { layout, above, notes };
  }

  return { write: lines.write, end };
}
