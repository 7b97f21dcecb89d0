import { UserError } from "../../user-error.ts";
import { grouped, lineError } from "./wording.ts";

export const MAX_LINE_LENGTH = 65_536;

/** Takes a file's text in pieces of any size, then gives what it made of them. */
export interface TextReader<Result> {
  write: (text: string) => void;
  end: () => Result;
}

/** Calls back with each line as a span of `text`, so that a caller need not copy it. Lines count from 1. */
export function lineReader(
  fileName: string,
  onLine: (text: string, start: number, end: number, line: number) => void,
): TextReader<void> {
  let unfinished = "";
  let line = 1;
  let endedWithReturn = false;

  function checkLength(length: number) {
    if (length <= MAX_LINE_LENGTH) return;
    const limit = grouped(MAX_LINE_LENGTH);
    throw lineError(
      fileName,
      line,
      `longer than the limit of ${limit} characters. Each box needs its own line.`,
    );
  }

  function write(piece: string) {
    if (piece.includes("\0")) {
      throw new UserError(
        `${fileName} is binary or UTF-16, not UTF-8 text. Save it as plain text or CSV in UTF-8.`,
      );
    }
    const fresh = endedWithReturn && piece.startsWith("\n") ? piece.slice(1) : piece;
    if (piece) endedWithReturn = piece.endsWith("\r");
    // Unlike `+`, `join` gives a flat string, which is quicker to scan.
    const text = [unfinished, fresh.replace(/\r\n?/g, "\n")].join("");
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      checkLength(end - start);
      onLine(text, start, end, line++);
      start = end + 1;
    }
    unfinished = text.slice(start);
    checkLength(unfinished.length);
  }

  return { write, end: () => onLine(unfinished, 0, unfinished.length, line) };
}
