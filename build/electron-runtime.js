import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inRepository } from "./repository.js";

/** Does the job of Electron's default app: runs the script that is the first argument. */
const DEFAULT_APP = `
import { pathToFileURL } from "node:url";
process.defaultApp = true;
await import(pathToFileURL(process.argv.slice(1).find((argument) => !argument.startsWith("-"))).href);
`;

/**
 * The Electron in the folder that TRACKBENCH_ELECTRON names, if any. A folder made for packaging has no
 * default app, so it is copied and given one.
 */
export function givenElectron() {
  if (!process.env.TRACKBENCH_ELECTRON) return null;
  const folder = resolve(process.env.TRACKBENCH_ELECTRON);
  if (existsSync(join(folder, "resources/default_app.asar"))) return join(folder, "electron");
  const copy = inRepository(".cache/electron", readFileSync(join(folder, "version"), "utf8").trim());
  if (!existsSync(copy)) {
    const draft = `${copy}-${process.pid}`;
    const app = join(draft, "resources/app");
    cpSync(folder, draft, { recursive: true });
    mkdirSync(app, { recursive: true });
    writeFileSync(
      join(app, "package.json"),
      JSON.stringify({ name: "default-app", type: "module", main: "main.js" }),
    );
    writeFileSync(join(app, "main.js"), DEFAULT_APP);
    if (existsSync(copy)) rmSync(draft, { recursive: true });
    else renameSync(draft, copy);
  }
  return join(copy, "electron");
}

/** The program of an Electron that is already on this machine, or null. Nothing is downloaded. */
export function findElectron() {
  const record = inRepository("node_modules/electron/path.txt");
  const downloaded =
    existsSync(record) && inRepository("node_modules/electron/dist", readFileSync(record, "utf8"));
  return givenElectron() ?? (downloaded && existsSync(downloaded) ? downloaded : null);
}
