import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { dist, inRepository } from "./repository.js";

/** The file in a build that says which sources it was made from. */
export const STAMP = "sources.txt";

const FOLDERS = ["shared", "models", "engine", "electron", "renderer", "cli"];
const SETTINGS = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "build/bundle.js",
  "build/native-runtime.js",
];

/** Text that changes whenever a source does. */
export function describeSources() {
  const filesIn = (folder) =>
    readdirSync(inRepository(folder), { recursive: true }).map((file) => join(folder, file));
  return [...SETTINGS, ...FOLDERS.flatMap(filesIn)]
    .filter((file) => /\.\w+$/.test(file) && !file.includes(".test."))
    .map((file) => `${file} ${statSync(inRepository(file), { throwIfNoEntry: false })?.mtimeMs}\n`)
    .join("");
}

export const isBuilt = () =>
  existsSync(join(dist, STAMP)) && readFileSync(join(dist, STAMP), "utf8") === describeSources();
