import { UserError } from "../../user-error.ts";
import type { JsonObject } from "./json-values.ts";
import { MAX_NESTING, MAX_TOKEN_LENGTH } from "../reading/limits.ts";
import type { TextReader } from "./lines.ts";
import { grouped, lineError } from "./wording.ts";

/** An entry is held whole. These allow two million keyframes, where an object or list weighs as much as ten values. */
const MAX_ENTRY_LENGTH = 2 ** 28;
const MAX_ENTRY_WEIGHT = 50_000_000;
const [NEWLINE, QUOTE, COMMA, BACKSLASH] = [10, 34, 44, 92];
const [LEFT_BRACKET, RIGHT_BRACKET, LEFT_BRACE, RIGHT_BRACE] = [91, 93, 123, 125];

/**
 * Streams the outermost objects that lie at least `depth` levels down, and keeps none. `onEntry` also gets the
 * key at the top that each is under, and the line on which it begins.
 * This only finds where entries end: `JSON.parse` reads them, at five times a streaming parser's speed.
 */
export function jsonReader(
  fileName: string,
  depth: 0 | 2,
  onEntry: (entry: JsonObject, topKey: string, line: number) => void,
): TextReader<void> {
  let [line, nesting, inString, escaped] = [1, 0, false, false];
  /** The nesting at which the open entry began, or -1. */
  let entryNesting = -1;
  let [entryLine, weight, topKey] = [1, 0, ""];
  /** The text since an entry last began or ended. */
  let pending = "";
  /** All the text with each run of entries as one 0, which shows whether what lies between them is sound. */
  let outline = "";

  const invalid = (at: number) =>
    lineError(fileName, at, "this is not valid JSON. Correct it, or export the file again.");

  function parse(text: string, firstLine: number): unknown {
    try {
      return JSON.parse(text);
    } catch (cause) {
      const position = Number(/at position (\d+)/.exec((cause as Error).message)?.[1] ?? 0);
      throw invalid(firstLine + text.slice(0, position).split("\n").length - 1);
    }
  }

  function beginEntry(before: string): void {
    const between = outline === "" ? null : before.trim();
    if (between === "") throw invalid(line);
    if (between !== ",") outline += `${before}0`;
    if (outline.length > MAX_TOKEN_LENGTH) throw tooLong(MAX_TOKEN_LENGTH);
    [entryNesting, entryLine, weight] = [nesting, line, 0];
  }

  const tooLong = (limit: number) =>
    lineError(fileName, line, `a value is longer than the limit of ${grouped(limit)} characters.`);

  function write(text: string): void {
    let start = 0;
    const take = (end: number) => {
      const taken = pending + text.slice(start, end);
      pending = "";
      start = end;
      return taken;
    };
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (inString) {
        if (escaped) escaped = false;
        else if (code === QUOTE) inString = false;
        else if (code === BACKSLASH) escaped = true;
      } else if (code === QUOTE) inString = true;
      else if (code === COMMA) weight++;
      else if (code === NEWLINE) line++;
      else if (code === LEFT_BRACE || code === LEFT_BRACKET) {
        if (entryNesting < 0 && code === LEFT_BRACE && nesting >= depth) beginEntry(take(at));
        else if (entryNesting < 0 && nesting === 1) {
          const before = pending.slice(-200) + text.slice(Math.max(start, at - 200), at);
          topKey = /"(\w*)"\s*:\s*$/.exec(before.slice(-200))?.[1] ?? "";
        }
        weight += 10;
        if (++nesting > MAX_NESTING)
          throw lineError(fileName, line, `nested deeper than the limit of ${MAX_NESTING} levels.`);
      } else if (code === RIGHT_BRACE || code === RIGHT_BRACKET) {
        if (--nesting < 0) throw invalid(line);
        if (nesting !== entryNesting) continue;
        entryNesting = -1;
        onEntry(parse(take(at + 1), entryLine) as JsonObject, topKey, entryLine);
      }
    }
    pending += text.slice(start);
    const limit = entryNesting < 0 ? MAX_TOKEN_LENGTH : MAX_ENTRY_LENGTH;
    if (pending.length > limit) throw tooLong(limit);
    if (weight > MAX_ENTRY_WEIGHT)
      throw lineError(fileName, entryLine, "this entry is over the limit for one. Split it.");
  }

  function end(): void {
    if (nesting > 0 || inString)
      throw lineError(fileName, line, "the JSON ends too early. Is the file whole?");
    try {
      JSON.parse(outline + pending);
    } catch {
      throw new UserError(
        `${fileName} is not valid JSON between its entries. Correct it, or export it again.`,
      );
    }
  }

  return { write, end };
}
