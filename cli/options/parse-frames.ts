import { InvalidArgumentError } from "commander";
import type { Range } from "../../shared/range.ts";

/** "40-45", or "7" for that frame alone. */
export function parseRange(text: string): Range {
  const match = /^\s*(\d{1,15})\s*(?:-\s*(\d{1,15})\s*)?$/.exec(text);
  if (!match)
    throw new InvalidArgumentError(`"${text}" is neither a frame, such as 7, nor a range, such as 40-45.`);
  const range = { first: Number(match[1]), last: Number(match[2] ?? match[1]) };
  if (range.first < 1) throw new InvalidArgumentError("Frames count from 1.");
  if (range.last < range.first) throw new InvalidArgumentError(`${text} ends before it starts.`);
  return range;
}

/** "7,3,40-45", in the order given. */
export const parseRanges = (text: string): Range[] => text.split(",").map(parseRange);
