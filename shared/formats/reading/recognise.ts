import type { FormatName } from "../catalogue.ts";
import { DELIMITERS, isNumber, likeliestDelimiter, parseDecimal, splitCells } from "../table/cells.ts";
import { CSV, CSV_OF_CORNERS, type Dialect } from "../table/dialects.ts";
import { MAX_LINE_LENGTH } from "../text/lines.ts";
import { nameOf } from "./paths.ts";
import { looksLikeRow, plainHeader } from "../table/table-layout.ts";
import { isSkipped, MAX_TITLE_LINES } from "../table/table-reader.ts";

/** Several rows vote, so that one faulty row is reported as such and does not change the format. */
const VOTERS = 15;
const IMAGE_NAME = /\.(png|jpe?g|tiff?|bmp)$/i;
export const NO_BOX = /^(nan([\s,;|]+|$)){4}$/i;

/**
 * A file's format by its beginning, or null. Formats that share a reader are told apart by that reader:
 * all of MOT's flavours are "mot" here, and TAO is "coco".
 */
export function recogniseText(head: string, path: string): FormatName | null {
  // JSON under a comment or code fence is not valid, but it is JSON's reader that should say so.
  const start = head.trimStart().replace(/^(\/\/|```).*\s*/, "");
  if (/^<[?!\w]/.test(start)) return /<annotations[\s>]/.test(start) ? "cvat" : null;
  if (/^(\{\s*"|\[\s*\{)/.test(start)) {
    if (/"(result|sequence|predictions)"\s*:\s*\[/.test(start)) return "label-studio";
    if (start.startsWith("[")) return /"data"\s*:/.test(start) ? "label-studio" : null;
    return /"(images|annotations|categories|videos|licenses)"\s*:/.test(start) ? "coco" : null;
  }
  if (/^["# ]{0,9}1: Detection or Track/im.test(start)) return "viame";
  const { above, rows } = firstRows(head);
  const votes = rows.map((row) => formatOfRow(row, nameOf(path)));
  const tally = (format: FormatName) => votes.filter((vote) => vote === format).length;
  const winner = votes.toSorted((a, b) => tally(b) - tally(a))[0] ?? null;
  if (isCsvHeader(headerAmong(above), rows, winner)) return "csv";
  const drawn =
    rows.some(({ cells }) => cells[0] === "0") &&
    rows.every(({ cells }) => cells.slice(6).join() === "-1,-1,-1,-1");
  return drawn ? "darklabel" : winner;
}

interface Sample {
  cells: string[];
  delimiter: string;
}

export function firstRows(head: string): { above: string[]; rows: Sample[] } {
  const lines = head.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  const [above, rows]: [string[], Sample[]] = [[], []];
  for (const line of lines.slice(0, MAX_TITLE_LINES + VOTERS)) {
    if (rows.length === VOTERS || line.length > MAX_LINE_LENGTH) break;
    const text = NO_BOX.test(line.trim()) ? "0,0,0,0" : line;
    const delimiter =
      rows[0] && text === line && line.includes(rows[0].delimiter)
        ? rows[0].delimiter
        : likeliestDelimiter(text);
    const cells = splitCells(text, delimiter);
    // A spreadsheet's table may start further right.
    const filled = cells.slice(cells.findIndex((cell) => cell !== ""));
    if (!isSkipped(text) && looksLikeRow(cells)) rows.push({ cells: filled, delimiter });
    else if (rows.length === 0) above.push(line);
  }
  return { above, rows };
}

/** The names in the last of these lines that names a frame column. */
export const headerAmong = (lines: string[]): string[] =>
  lines
    .flatMap((line) => DELIMITERS.map((delimiter) => splitCells(line, delimiter).map(plainHeader)))
    .findLast((names) => names.length >= CSV.required && namesField(names, CSV, "frame")) ?? [];

export const namesField = (names: string[], { fields }: Dialect, field: string): boolean =>
  fields.find(({ name }) => name === field)!.headers.some((header) => names.includes(header));

/** The columns of MOT, DarkLabel, KITTI or VIAME under a header are still those formats. */
function isCsvHeader(names: string[], rows: Sample[], byRows: FormatName | null): boolean {
  const has = (field: string) => namesField(names, CSV_OF_CORNERS, field);
  if (byRows === "kitti" && names.includes("alpha")) return false;
  if (byRows === "viame" && has("right") && names.includes("length")) return false;
  if (names.includes("fn") || (names.includes("bbleft") && !has("right"))) return false;
  const anyText = rows.some(({ cells }) => !cells.every(isNumber));
  return has("time") || has("right") || has("video") || (has("label") && anyText);
}

function formatOfRow({ cells, delimiter }: Sample, fileName: string): FormatName {
  const numbers = cells.map((cell) => (isNumber(cell) ? parseDecimal(cell) : null));
  const isText = (at: number) => at < cells.length && numbers[at] === null;
  if (cells.length >= 10 && isText(2) && !isText(1) && !isText(9)) return "kitti";
  if (cells.length === 7 && isText(1) && !IMAGE_NAME.test(cells[1]!)) return "darklabel";
  const typed = cells.length > 10 && isText(9) && !isText(10);
  if (typed || (cells.length >= 7 && isText(1) && /\d|\.|^$/.test(cells[1]!))) return "viame";
  if (cells.length === 4 || (cells.length === 8 && /^groundtruth/i.test(fileName))) return "otb";
  if (cells.length >= 5 && isYoloRow(numbers, delimiter, fileName)) return "yolo";
  // A type may be a number.
  return delimiter === " " && (cells.length === 17 || cells.length === 18) ? "kitti" : "mot";
}

/** MOT's second column is an ID, and its fifth a width in pixels. YOLO's are parts of the picture. */
function isYoloRow(numbers: (number | null)[], delimiter: string, fileName: string): boolean {
  const isShare = (value: number | null) => value !== null && Math.abs(value) < 2;
  const shares = numbers.slice(2, 5);
  const relative = shares.every(isShare) && !shares.every(Number.isInteger);
  if (numbers.length === 5) return relative;
  // Its longer rows, of outlines and poses, are only ever written with spaces.
  if (numbers.length > 7 && delimiter !== " ") return false;
  return /\d\.txt$/i.test(fileName) && (relative || (delimiter === " " && (numbers[1] ?? 0) % 1 !== 0));
}
