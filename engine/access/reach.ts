import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { UserError } from "../../shared/user-error.ts";

/** Where a path leads once links are followed. It need not exist yet. */
function realPlace(path: string): string {
  const missing: string[] = [];
  for (let known = resolve(path); ; known = dirname(known)) {
    try {
      return join(realpathSync.native(known), ...missing.reverse());
    } catch {
      if (dirname(known) === known) return resolve(path);
      missing.push(basename(known));
    }
  }
}

/** Hidden files do not count: a video in a home folder must not open its keys and start-up scripts. */
function isInside(place: string, path: string): boolean {
  const below = relative(place, path);
  return !isAbsolute(below) && !below.split(sep).some((name) => name.startsWith("."));
}

/** Choosing lobby.mp4 also chooses what is made from it: lobby.trackbench, "lobby copy.trackbench", lobby-mot. */
export function isNamedAfter(chosen: string, path: string): boolean {
  const { dir, name } = parse(chosen);
  return dirname(path) === dir && [..." .-"].some((mark) => basename(path).startsWith(name + mark));
}

/** The files that a window may name. A page is not trusted, so only its host adds to them. */
export class Reach {
  private readonly places = new Set<string>();

  constructor(
    /** What the browser view's file chooser offers. */
    readonly folders: string[] = [],
    /** Whether the user chose this path, where the host has dialogs of its own. */
    readonly wasChosen?: (path: string) => Promise<boolean>,
  ) {
    for (const folder of folders) this.add(folder);
  }

  add(path: string): void {
    this.places.add(realPlace(path));
  }

  includes(path: string): boolean {
    const real = realPlace(path);
    return [...this.places].some((place) => isInside(place, real));
  }

  async require(path: string): Promise<void> {
    if (this.includes(path)) return;
    if (!(await this.wasChosen?.(path))) throw this.refusal(path);
    this.add(path);
  }

  private refusal(path: string): UserError {
    if (this.wasChosen) return new UserError(`You did not allow the use of ${path}.`);
    const isLink = this.folders.some((folder) => isInside(folder, path));
    return new UserError(
      `${path} ${isLink ? "is a link that leads out of" : "is hidden, or outside"} the served folder. ` +
        `To reach it, start "trackbench serve" with --folder and the folder that holds it.`,
    );
  }
}
