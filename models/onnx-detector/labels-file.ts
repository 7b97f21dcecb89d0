import { readFile, stat } from "node:fs/promises";
import { describeError, UserError } from "../../shared/user-error.ts";

/** 20,000 names of 50 characters. */
const MAX_BYTES = 1_000_000;

/** One class name a line, in the order of the model's scores. */
export async function readLabelsFile(path: string): Promise<string[]> {
  const wrong = (problem: string) => new UserError(`${path} ${problem}`);
  if ((await stat(path)).size > MAX_BYTES) throw wrong("is over 1 MB, too large for a list of class names.");
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new UserError(describeError(cause), { cause });
  });
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\uFFFD") || text.includes("\0")) throw wrong("is not UTF-8 text. Save it as UTF-8.");
  const names = text
    .normalize()
    .split(/[\r\n]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  if (names.length === 0) throw wrong("is empty. Write one class name a line, or remove it.");
  return names;
}
