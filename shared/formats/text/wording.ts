import { count } from "../../edits/wording.ts";
import { UserError } from "../../user-error.ts";

const LONGEST_QUOTE = 40;

/** A file's own text inside a message: short, and with nothing that a terminal would act on. */
export function quote(text: string): string {
  const shown = text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, " ");
  return `"${shown}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export const grouped = (number: number): string => number.toLocaleString("en");

export const boxCount = (boxes: number): string => count(boxes, "box", "boxes");

export const lineError = (fileName: string, line: number, problem: string) =>
  new UserError(`${fileName}, line ${line}: ${problem}`);
