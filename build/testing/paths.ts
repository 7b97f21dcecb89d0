import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../..");

/** A path in the folder of third parties' footage and weights, which sits beside the checkout. */
export const testData = (...parts: string[]) => resolve(repository, "../shared", ...parts);

/** True in CI whatever is on disk, so that missing data fails there and is never skipped. */
export const hasTestData = Boolean(process.env.CI) || existsSync(testData("data"));
