import envPaths from "env-paths";
import { resolve } from "node:path";

/** A path in the folder that holds this user's models, caches and settings. */
export const homePath = (...parts: string[]): string =>
  resolve(process.env.TRACKBENCH_HOME || envPaths("trackbench", { suffix: "" }).data, ...parts);
