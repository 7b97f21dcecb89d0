import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { isProjectPath, PROJECT_EXTENSION } from "../../shared/project/records.ts";
import { homePath } from "../home.ts";
import { hasProjectHeader } from "../store/header.ts";

/** By its extension, or else by its header, since a command makes a project under whatever name it is given. */
export const isProject = (path: string): boolean => isProjectPath(path) || hasProjectHeader(path);

/** Where a bare video's project is, or will be: beside it, or in the user's data folder where that is read-only. */
export function projectFor(video: string, fingerprint: string): string {
  const name = statSync(video).isDirectory() ? basename(video) : basename(video, extname(video));
  const beside = join(dirname(video), name + PROJECT_EXTENSION);
  const atHome = homePath("projects", fingerprint.replace(/\W/g, "").slice(0, 16), name + PROJECT_EXTENSION);
  if (!existsSync(atHome) && (existsSync(beside) || isWritable(dirname(video)))) return beside;
  mkdirSync(dirname(atHome), { recursive: true });
  return atHome;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    // The superuser may write anywhere, but a folder with no write bit is still meant to be left alone.
    return (statSync(folder).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}
