import { JSONParser, TokenType } from "@streamparser/json";
import type { NamedValue } from "../project/records.ts";
import { UserError } from "../user-error.ts";
import { MAX_NESTING, MAX_TOKEN_LENGTH } from "./limits.ts";
import type { TextReader } from "./lines.ts";
import { grouped, lineError, quote } from "./wording.ts";

export type JsonObject = Record<string, unknown>;

/** An entry is held whole. This is some two million keyframes, where an object or list weighs ten tokens. */
const MAX_ENTRY_WEIGHT = 100_000_000;
const NEWLINE = 10;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectsIn = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

/** A number, even one that was saved in quotes; undefined for anything else. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? String(value) : undefined;

export const isSet = (value: unknown): boolean => value === true || value === "true" || numberOf(value) === 1;

/** For a message about a value that should have been something else. */
export const shownValue = (value: unknown): string =>
  value === undefined ? "missing" : quote(textOf(value) ?? JSON.stringify(value));

/** The plain values of an object, as attributes. */
export const namedValues = (value: unknown): NamedValue[] =>
  Object.entries(isObject(value) ? value : {}).flatMap(([name, one]) =>
    typeof one === "string" || typeof one === "boolean" || Number.isFinite(one)
      ? [{ name, value: one as NamedValue["value"] }]
      : [],
  );

export const asObject = (list: readonly NamedValue[] | undefined): JsonObject | undefined =>
  list?.length ? Object.fromEntries(list.map(({ name, value }) => [name, value])) : undefined;

/**
 * Streams the values that lie `depth` levels down, and keeps none. `onEntry` also gets the key or index at the
 * top under which each lies, and the line on which it begins.
 */
export function jsonReader(
  fileName: string,
  depth: 1 | 2,
  onEntry: (value: unknown, topKey: string | number | undefined, line: number) => void,
): TextReader<void> {
  const parser = new JSONParser({ paths: [depth === 1 ? "$.*" : "$.*.*"], keepStack: false });
  const encoder = new TextEncoder();
  let [line, entryLine, nesting, weight, sinceToken] = [1, 1, 0, 0, 0];

  parser.onToken = ({ token }) => {
    sinceToken = 0;
    if (nesting === depth) [entryLine, weight] = [line, 0];
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      weight += 9;
      if (++nesting > MAX_NESTING) throw refusal(`nested deeper than the limit of ${MAX_NESTING} levels.`);
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) nesting--;
    if (++weight > MAX_ENTRY_WEIGHT) throw refusal("this entry is over the limit of size for one. Split it.");
  };
  parser.onValue = ({ value, key, stack }) => onEntry(value, depth === 1 ? key : stack[1]?.key, entryLine);
  const refusal = (problem: string) => lineError(fileName, line, problem);

  function guarded(step: () => void, problem: string): void {
    try {
      step();
    } catch (cause) {
      throw cause instanceof UserError ? cause : refusal(problem);
    }
  }

  function write(text: string): void {
    if ((sinceToken += text.length) > MAX_TOKEN_LENGTH)
      throw refusal(`a value is longer than the limit of ${grouped(MAX_TOKEN_LENGTH)} characters.`);
    const bytes = encoder.encode(text);
    // Line by line, since the parser knows only offsets.
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      parser.write(bytes.subarray(start, end));
      if (bytes[end - 1] === NEWLINE) line++;
      start = end;
    }
  }

  return {
    write: (text) =>
      guarded(() => write(text), "this is not valid JSON. Correct it, or export the file again."),
    end: () => guarded(() => parser.isEnded || parser.end(), "the JSON ends too early. Is the file whole?"),
  };
}
