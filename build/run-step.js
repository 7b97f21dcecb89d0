import { spawnSync } from "node:child_process";
import { repository } from "./repository.js";

/** Runs a program of the set-up. Its output goes to standard error, which leaves standard output to results. */
export function runStep(program, args, options) {
  const { status, error } = spawnSync(program, args, {
    cwd: repository,
    stdio: ["ignore", 2, 2],
    ...options,
  });
  if (status !== 0)
    throw new Error(`"${[program, ...args].join(" ")}" failed. ${error?.message ?? "See above."}`);
}
