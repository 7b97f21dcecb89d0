import { readdir, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Listing } from "../shared/calls/project.ts";

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A folder's contents, for the browser view, which has no native file dialog. */
export async function browse(folder: string): Promise<Listing> {
  const path = resolve(folder);
  const visible = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  const entries = await Promise.all(
    visible.map(async (entry) => {
      const full = join(path, entry.name);
      const target = entry.isSymbolicLink() ? await stat(full).catch(() => entry) : entry;
      return { name: entry.name, path: full, folder: target.isDirectory() };
    }),
  );
  entries.sort((a, b) => +b.folder - +a.folder || naturalOrder(a.name, b.name));
  return { path, parent: dirname(path) === path ? null : dirname(path), entries };
}
