import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import open from "open";

/** Every user of a machine can read a command line, so the browser gets the token from a private file. */
export async function showInBrowser(url: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const page = join(folder, "open.html");
  writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${url}">`);
  // The address is printed, so a machine without a browser loses nothing.
  (await open(pathToFileURL(page).href)).on("error", () => undefined);
}
