import { isNumber, splitCells } from "./cells.ts";
import { type Dialect, OTHER_GEOMETRY } from "./dialects.ts";
import { lineError, quote } from "../text/wording.ts";

export interface Line {
  text: string;
  line: number;
}

/** Where a file keeps each field of its dialect. */
export interface Layout {
  delimiter: string;
  /** How many cells every row has, and the line that set this. */
  width: number;
  line: number;
  /** Cells at the left that were taken for an empty margin, because the first row has nothing there. */
  margin: number;
  /** For each field its cell, or -1. */
  cellOf: number[];
  /** For each field, whether a header names it. */
  named: boolean[];
  /** The last of the lines above the first row, if it names any field. */
  header: string | null;
}

/** pandas heads unnamed columns 0, 1, 2 and so on. */
const isNumbered = (cells: string[]) => /^,?0,1,2,3,4,5(,|$)/.test(cells.join());

/** Whether cells are a row, even a faulty one, and not a title or a header. */
export function looksLikeRow(cells: string[]): boolean {
  const filled = cells.filter((cell) => cell !== "");
  const numbers = filled.filter(isNumber).length;
  if (isNumbered(cells)) return false;
  return numbers >= 4 || (numbers >= 2 && numbers === filled.length);
}

export const plainHeader = (header: string) =>
  header
    .slice(0, 100)
    .toLowerCase()
    .replace(/\(.*\)|[^a-z0-9]/g, "");

/** Works out the layout from the first row and the lines above it. */
export function findLayout(
  fileName: string,
  dialect: Dialect,
  delimiter: string,
  first: Line,
  above: Line[],
): Layout {
  const { fields, required, shape, ragged } = dialect;
  const cells = splitCells(first.text, delimiter);
  const header = above
    .map(({ text, line }) => {
      const names = splitCells(text.replace(/^\s*[#%]\s*/, ""), delimiter).map(plainHeader);
      const found = fields.map(
        ({ headers }) => headers.map((name) => names.indexOf(name)).find((at) => at >= 0) ?? -1,
      );
      return { text, line, names, found };
    })
    .findLast(
      ({ names, found }) =>
        isNumbered(names) || (names.length >= required && found.filter((at) => at >= 0).length >= 2),
    );
  const { names = [], found = fields.map(() => -1) } = header ?? {};

  // R leaves its row names out of the header, which would shift every field.
  if (header && cells.length === names.length + 1) {
    const problem = `the header names ${names.length} columns, but line ${first.line} has ${cells.length}.`;
    throw lineError(fileName, header.line, `${problem} Name every column.`);
  }
  // A spreadsheet's table may start further right, and pandas puts an unnamed index first.
  const margin = (header ? names : cells).findIndex((cell) => cell !== "");
  const allNamed = found.slice(0, required).every((at) => at >= 0);
  const inOrder = found.slice(0, required).every((at, field) => at < 0 || at === margin + field);
  if (header && !allNamed) {
    const other = names.find((name) => OTHER_GEOMETRY.test(name));
    const missing = fields.find((_, field) => found[field] === -1)!.name;
    if (other || !inOrder) {
      const problem = `the header has ${other ? `${quote(other)} but ` : ""}no ${missing} column.`;
      throw lineError(fileName, header.line, `${problem} The columns must be ${shape}.`);
    }
  }

  const cellOf = found.map((at, field) => {
    const usual = margin + field;
    if (ragged && field >= required) return header ? at : usual;
    if (at >= 0) return at < cells.length ? at : -1;
    if (!inOrder || found.includes(usual) || usual >= cells.length) return -1;
    return header && field >= required && !isNumber(cells[usual]!) ? -1 : usual;
  });
  if (cellOf.slice(0, required).includes(-1)) {
    const problem = `only ${cells.length - margin} columns, where a row needs at least ${required}: ${shape}.`;
    throw lineError(fileName, first.line, `${problem} Is this the right file, and is it whole?`);
  }
  const named = found.map((at) => at >= 0);
  return {
    delimiter,
    width: cells.length,
    line: first.line,
    margin: header ? 0 : margin,
    cellOf,
    named,
    header: header?.text ?? null,
  };
}
