import Papa from "papaparse";

/** A space stands for any run of white space. */
const DELIMITERS = [",", ";", "\t", "|", " "];

/** A line's cells, unquoted and trimmed, without the empty ones at its end. */
export function splitCells(line: string, delimiter: string): string[] {
  const text = delimiter === " " ? line.trim().replace(/\s+/g, " ") : line;
  const cells = text.includes('"')
    ? (Papa.parse<string[]>(text, { delimiter }).data[0] ?? [])
    : text.split(delimiter);
  const trimmed = cells.map((cell) => cell.trim().replace(/^(["'])(.*)\1$/, "$2"));
  while (trimmed.at(-1) === "") trimmed.pop();
  return trimmed;
}

const NUMBER = /^[+\-−]?(\d+(\.\d*|,\d+)?|\.\d+)(e[+-]?\d+)?$/i;

/** NaN for anything but a decimal number, with a point or a comma. */
export const cellNumber = (cell: string): number =>
  NUMBER.test(cell) ? Number(cell.replace(",", ".").replace("−", "-")) : NaN;

export const isNumber = (cell: string): boolean => NUMBER.test(cell);

/** The delimiter that makes the most numbers of a line. */
export function likeliestDelimiter(line: string): string {
  const counts = DELIMITERS.map((delimiter) => splitCells(line, delimiter).filter(isNumber).length);
  return DELIMITERS[counts.indexOf(Math.max(...counts))]!;
}

const [COMMA, MINUS, POINT, ZERO] = [44, 45, 46, 48];
/** Up to this many digits make an exact integer, so that one division rounds as `Number` does. */
const EXACT_DIGITS = 15;

/**
 * The quick way through a line as programs write it: nothing but plain decimals and commas.
 * Fills `numbers` exactly, or returns false for a line of any other kind or length.
 */
export function scanPlainNumbers(text: string, start: number, end: number, numbers: Float64Array): boolean {
  let at = start;
  for (let cell = 0; cell < numbers.length; cell++, at++) {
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
      } else if (code === COMMA) break;
      else if (code === POINT && scale === 0) scale = 1;
      else return false;
    }
    if (digits === 0) return false;
    numbers[cell] =
      digits > EXACT_DIGITS ? Number(text.slice(first, at)) : (negative ? -whole : whole) / (scale || 1);
  }
  return at >= end;
}
