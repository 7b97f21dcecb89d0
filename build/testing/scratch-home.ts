import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "../repository.js";

/** Makes an empty TRACKBENCH_HOME in the folder. Its models are shared by all tests, so each is fetched once. */
export function scratchHome(folder: string): string {
  const home = join(folder, "home");
  const models = inRepository(".cache/test-home/models");
  mkdirSync(home, { recursive: true });
  mkdirSync(models, { recursive: true });
  symlinkSync(models, join(home, "models"), "junction");
  return home;
}
