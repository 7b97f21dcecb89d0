import { lineError, quote } from "../text/wording.ts";

const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const REMEDY = "Save the file with decimal points and no thousands separators.";

interface Sighting {
  cell: string;
  line: number;
}

/** Watches the numbers of a file, so that 1,234 is never taken for 1.234 nor 1.234 for 1,234 on a guess. */
export function decimalMarks(fileName: string) {
  const first: { "."?: Sighting; ","?: Sighting } = {};
  let proven: string | null = null;

  return {
    /** The file's decimal mark, once a number has shown it beyond doubt. */
    proven: () => proven,
    see(cell: string, line: number) {
      const mark = cell.includes(".") ? "." : cell.includes(",") ? "," : null;
      if (!mark) return;
      if (mark === proven) return;
      first[mark] ??= { cell, line };
      if (!MAYBE_THOUSANDS.test(cell)) proven = mark;
      const other = first[mark === "." ? "," : "."];
      if (!other) return;
      const clash = `${quote(cell)}, and ${quote(other.cell)} on line ${other.line}, mix commas and points.`;
      throw lineError(fileName, line, `${clash} ${REMEDY}`);
    },
    /** Semicolons come from the countries where a point separates thousands. */
    settle(delimiter: string) {
      const doubt = first[","] ?? (delimiter === ";" ? first["."] : undefined);
      if (!doubt || proven) return;
      const problem = `${quote(doubt.cell)} may have decimals or a thousands separator.`;
      throw lineError(fileName, doubt.line, `${problem} ${REMEDY}`);
    },
  };
}
