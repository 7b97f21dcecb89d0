import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Listing } from "../../shared/calls/project.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Reach } from "./reach.ts";

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A folder's contents, for the browser view, which has no native file dialog. Null is the first served folder. */
export async function browse(folder: string | null, reach: Reach): Promise<Listing> {
  const path = folder ?? reach.folders[0];
  if (path === undefined) throw new UserError("No folder is served.");
  const visible = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  const entries = await Promise.all(
    visible.map(async (entry) => {
      const full = join(path, entry.name);
      const target = entry.isSymbolicLink() ? await stat(full).catch(() => entry) : entry;
      return { name: entry.name, path: full, folder: target.isDirectory() };
    }),
  );
  entries.sort((a, b) => +b.folder - +a.folder || naturalOrder(a.name, b.name));
  const parent = dirname(path) !== path && reach.includes(dirname(path)) ? dirname(path) : null;
  return { path, parent, entries, served: reach.folders };
}
