import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { PROJECT_EXTENSION } from "../../shared/project/records.ts";
import { projectFor } from "../project/project-place.ts";
import { ProjectFile } from "../store/project-file.ts";

/** Makes an empty project where a video's would lie. One that is there already is left alone. */
export function createProjectBeside(source: string): string {
  const usual = projectFor(source, createHash("sha256").update(source).digest("hex"));
  let path = usual;
  for (let number = 2; existsSync(path); number++)
    path = `${usual.slice(0, -PROJECT_EXTENSION.length)}-${number}${PROJECT_EXTENSION}`;
  ProjectFile.open(path, true).close();
  return path;
}
