import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../shared/user-error.ts";
import { MAX_SMALL_BYTES, refuseLarge } from "./source.ts";

/** The path of a file named relative to an annotation file's folder, or null where there is none. */
export function findFile(annotationFile: string, name: string): string | null {
  const path = join(dirname(annotationFile), name);
  return existsSync(path) && statSync(path).isFile() ? path : null;
}

/** The text of a file that goes with annotations, such as `seqinfo.ini` or `labels.txt`. */
export function readSmallText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new UserError(`${path} is not a file. Check the path.`);
  refuseLarge(path, stats.size, MAX_SMALL_BYTES);
  return new TextDecoder().decode(readFileSync(path));
}
