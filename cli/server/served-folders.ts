import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isSequence } from "../../engine/video/find-videos.ts";
import { UserError } from "../../shared/user-error.ts";

/** What a browser may reach, and what opens first. A folder that is not itself footage is only served. */
export async function servedFolders(path: string | undefined, named: string[]) {
  for (const folder of named)
    if (!statSync(folder).isDirectory()) throw new UserError(`${folder} is a file. Give --folder a folder.`);
  const others = named.map((folder) => resolve(folder));
  if (path === undefined) return { folders: others.length > 0 ? others : [process.cwd()], opens: null };
  const given = resolve(path);
  const opens = statSync(given).isDirectory() && !(await isSequence(given)) ? null : given;
  return { folders: [...new Set([opens ? dirname(opens) : given, ...others])], opens };
}
