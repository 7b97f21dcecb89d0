import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished, test } from "vitest";
import { hasTestData } from "./paths.ts";

export { testData } from "./paths.ts";

/** For tests that read the data folder beside the checkout. They are listed as skipped where it is missing. */
export const testWithData = test.runIf(hasTestData);
export const describeWithData = describe.runIf(hasTestData);

/** An empty folder that is removed when the calling test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
