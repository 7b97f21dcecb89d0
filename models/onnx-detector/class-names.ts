import { statSync } from "node:fs";
import { join, parse } from "node:path";
import { UserError } from "../../shared/user-error.ts";
import { classesOfScores } from "../coco-classes.ts";
import type { DetectorFile } from "./find-layout.ts";
import { readLabelsFile } from "./labels-file.ts";

/** A quoted text that is a value, and not a key. */
const QUOTED_VALUE = /(?:'((?:[^'\\]|\\.)*)'?|"((?:[^"\\]|\\.)*)"?)(\s*:)?/g;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gi;
const MAX_METADATA_LENGTH = 1_000_000;

/** Exporters write a dictionary by class index, or a list, as Python prints it or as JSON. */
function namesInMetadata(text = ""): string[] {
  if (text.length > MAX_METADATA_LENGTH) return [];
  const unescaped = (_: string, long?: string, short?: string, plain?: string) =>
    plain ?? String.fromCharCode(parseInt((long ?? short)!, 16));
  return [...text.matchAll(QUOTED_VALUE)]
    .filter(([, , , colon]) => !colon)
    .map(
      ([, single, double], index) =>
        (single ?? double)!.replace(ESCAPE, unescaped).trim() || `class ${index}`,
    );
}

/** A labels file with the model's own name comes first. One for the whole folder may be another model's. */
async function findNames({ source, metadata }: DetectorFile) {
  const { dir, name } = parse(source);
  async function inFile(...names: string[]) {
    const path = names
      .map((file) => join(dir, file))
      .find((file) => file !== source && statSync(file, { throwIfNoEntry: false })?.isFile());
    return path ? { from: path, names: await readLabelsFile(path) } : undefined;
  }
  const names = namesInMetadata(metadata.get("names"));
  return (
    (await inFile(`${name}.txt`, `${name}.names`)) ??
    (names.length ? { from: "Its metadata", names } : await inFile("labels.txt", "classes.txt"))
  );
}

/** The names of a detector's classes, in the order of its scores. */
export async function classNames(file: DetectorFile): Promise<string[]> {
  const {
    source,
    layout: { classCount },
  } = file;
  const found = await findNames(file);
  const remedy = `Put one name a line in ${parse(source).name}.txt beside it.`;
  if (!found) {
    if (classCount) return classesOfScores(classCount).map(({ label }) => label);
    throw new UserError(`${source} does not say which classes it finds. ${remedy}`);
  }
  if (classCount && found.names.length !== classCount)
    throw new UserError(
      `${source} has scores for ${classCount} classes. ${found.from} names ${found.names.length}. ${remedy}`,
    );
  return found.names;
}

/** Names by the index of their score. Only a network with COCO's 91 IDs has scores that no class uses. */
export function namesByIndex(classes: string[], classCount = classes.length): Map<number, string> {
  return classCount === classes.length
    ? new Map(classes.entries())
    : new Map(classesOfScores(classCount).map(({ index, label }) => [index, label]));
}
