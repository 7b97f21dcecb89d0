import Papa from "papaparse";

/** A space stands for any run of white space. */
export const DELIMITERS = [",", ";", "\t", "|", " "];

/** Quotes that are not CSV's own, round a number or a word. Any others belong to the text. */
const QUOTED = /^(["'])([+-]?\.?\d[\d.,eE+-]*|\w[\w .]*|)\1$/;

function unwrap(cell: string): string {
  const trimmed = cell.trim();
  return trimmed.endsWith('"') || trimmed.endsWith("'") ? trimmed.replace(QUOTED, "$2") : trimmed;
}

/** A spreadsheet runs a cell that begins so as a formula, unless an apostrophe comes first. */
const NEEDS_APOSTROPHE = /^['"=+@-]/;

/** A user's text as one cell of a CSV line, which stays text in a spreadsheet. */
export function textCell(text: string): string {
  const line = oneLine(text);
  const cell = NEEDS_APOSTROPHE.test(line) ? `'${line}` : line;
  return /[,";|]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** The text that `textCell` was given. */
export const cellText = (cell: string): string =>
  cell.startsWith("'") && NEEDS_APOSTROPHE.test(cell.slice(1)) ? cell.slice(1) : cell;

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u00a0]+/gu, " ").trim();

/** A line's cells, unquoted and trimmed, without the empty ones at its end. */
export function splitCells(line: string, delimiter: string): string[] {
  const text = delimiter === " " ? line.trim().replace(/\s+/g, " ") : line;
  const cells = text.includes('"')
    ? (Papa.parse<string[]>(text, { delimiter }).data[0] ?? [])
    : text.split(delimiter);
  const trimmed = cells.map(unwrap);
  while (trimmed.at(-1) === "") trimmed.pop();
  return trimmed;
}

const NUMBER = /^[+-]?(\d+(\.\d*|,\d+)?|\.\d+)(e[+-]?\d+)?$/i;
/** Thousands separators that can be nothing else, as in 1 610, 1,610.6 and 1.610,6. */
const THOUSANDS = /(?<=^[+-]?\d{1,3})(\s(?=\d{3}([.,]\d+)?$)|,(?=\d{3}\.\d+$)|\.(?=\d{3},\d+$))/;

/** A cell's number without a spreadsheet's typography, though still with its decimal mark; null for anything else. */
export function bareNumber(cell: string): string | null {
  if (NUMBER.test(cell)) return cell;
  const bare = cell.replace("−", "-").replace(THOUSANDS, "");
  return NUMBER.test(bare) ? bare : null;
}

export const isNumber = (cell: string): boolean => bareNumber(cell) !== null;

/** The delimiter that makes the most numbers of a line. */
export function likeliestDelimiter(line: string): string {
  const counts = DELIMITERS.map((delimiter) => splitCells(line, delimiter).filter(isNumber).length);
  // A cell of text may hold any count of numbers between its spaces, as VIAME's polygons do.
  if (Math.max(...counts.slice(0, -1)) >= 6 && /[a-df-z]/i.test(line)) counts.pop();
  return DELIMITERS[counts.indexOf(Math.max(...counts))]!;
}

const [SPACE, MINUS, ZERO] = [32, 45, 48];
/** Up to this many digits make an exact integer, so that one division rounds as `Number` does. */
const EXACT_DIGITS = 15;

/**
 * The quick way through a line as programs write it: nothing but plain decimals and delimiters.
 * Fills `numbers` exactly, or returns false for a line of any other kind or length.
 * With no `decimalMark` it takes whole numbers only.
 */
export function scanPlainNumbers(
  text: string,
  start: number,
  end: number,
  delimiter: string,
  decimalMark: string | null,
  numbers: Float64Array,
): boolean {
  const delimiterCode = delimiter.charCodeAt(0);
  const markCode = decimalMark?.charCodeAt(0) ?? -1;
  let at = start;
  for (let cell = 0; cell < numbers.length; cell++, at++) {
    while (at < end && text.charCodeAt(at) === SPACE) at++;
    if (at >= end) return false;
    const first = at;
    const negative = text.charCodeAt(at) === MINUS;
    if (negative) at++;
    let whole = 0;
    let digits = 0;
    let scale = 0;
    for (; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        whole = whole * 10 + (code - ZERO);
        digits++;
        scale *= 10;
      } else if (code === delimiterCode) break;
      else if (code === markCode && scale === 0) scale = 1;
      else return false;
    }
    if (digits === 0) return false;
    numbers[cell] =
      digits > EXACT_DIGITS
        ? parseDecimal(text.slice(first, at))
        : (negative ? -whole : whole) / (scale || 1);
  }
  return at >= end;
}

export const parseDecimal = (bare: string): number => Number(bare.replace(",", "."));
