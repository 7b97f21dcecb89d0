import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isSameFile, missingFolders, refuseExisting } from "../../engine/write-whole.ts";
import { UserError } from "../../shared/user-error.ts";

/** Fails now, and not after long work, if this is no folder that can be made or written to. */
export function checkOutputFolder(path: string): void {
  const outermost = missingFolders(path).at(-1);
  const nearest = outermost ? dirname(outermost) : resolve(path);
  if (!statSync(nearest).isDirectory())
    throw new UserError(`${nearest} is a file, where a folder is needed. Choose another place with --out.`);
  accessSync(nearest, constants.W_OK);
}

/** The same for a file. Not even `force` replaces one of the command's own `inputs`. */
export function checkOutputFile(path: string, force: boolean, inputs: string[]): void {
  checkOutputFolder(dirname(path));
  if (inputs.some((input) => resolve(input) === resolve(path) || isSameFile(input, path)))
    throw new UserError(`${path} is an input of this command. Choose another --out.`);
  refuseExisting(path, force);
}
