import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const rootAbove = (folder) =>
  existsSync(join(folder, "package-lock.json")) || dirname(folder) === folder
    ? folder
    : rootAbove(dirname(folder));

// Searched for, because benchmarks run this file from inside a bundle.
export const repository = rootAbove(import.meta.dirname);

export const inRepository = (...parts) => resolve(repository, ...parts);

/** The build that tests and benchmarks run. Another one must also lie inside the checkout, to find its packages. */
export const dist = inRepository(process.env.TRACKBENCH_DIST || "dist");
