import { existsSync, readFileSync } from "node:fs";
import { isBuilt } from "./build-stamp.js";
import { inRepository } from "./repository.js";
import { runStep } from "./run-step.js";

const packagesIn = (lockfile) => JSON.parse(readFileSync(inRepository(lockfile), "utf8")).packages;

function isInstalled() {
  // npm writes this file last, so an interrupted install has none.
  const record = "node_modules/.package-lock.json";
  if (!existsSync(inRepository(record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

export function buildIfStale() {
  if (!isBuilt()) runStep(process.execPath, ["build/bundle.js"]);
}

/** Installs and builds, each only where needed, and ends the process if either fails. */
export function setUp() {
  try {
    if (!isInstalled()) {
      console.error("Installing Trackbench's packages.");
      runStep("npm", ["ci", "--include=dev", "--loglevel=error"], { shell: process.platform === "win32" });
    }
    buildIfStale();
  } catch (error) {
    console.error(`Trackbench could not be set up: ${error.message}`);
    process.exit(1);
  }
}
