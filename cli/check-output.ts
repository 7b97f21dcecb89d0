import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { refuseExisting } from "../engine/write-whole.ts";
import { UserError } from "../shared/user-error.ts";

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Fails now, and not after long work, if this is no folder that can be made or written to. */
export function checkOutputFolder(path: string): void {
  let nearest = resolve(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    throw new UserError(`${nearest} is a file, where a folder is needed. Choose another place with --out.`);
  accessSync(nearest, constants.W_OK);
}

/** The same for a file. Not even `force` replaces one of the command's own `inputs`. */
export function checkOutputFile(path: string, force: boolean, inputs: string[]): void {
  checkOutputFolder(dirname(path));
  const target = statOf(path);

  const isTarget = (input: string) => {
    const stats = statOf(input);
    return (
      resolve(input) === resolve(path) || (target && stats?.ino === target.ino && stats.dev === target.dev)
    );
  };
  if (inputs.some(isTarget))
    throw new UserError(`${path} is an input of this command. Choose another --out.`);
  refuseExisting(path, force);
}
