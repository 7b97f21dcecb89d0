import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../build/testing/test-data.ts";
import { writeWhole } from "./write-whole.ts";

test("a failure leaves neither a draft nor the folders that were made for it", async () => {
  const folder = scratchFolder();
  const writing = writeWhole(join(folder, "new/deep/a.txt"), false, async (draft) => {
    await writeFile(draft, "half");
    throw new Error("Stopped.");
  });
  await expect(writing).rejects.toThrow("Stopped.");
  expect(readdirSync(folder)).toEqual([]);
});

test("a file that appears during the work is not replaced", async () => {
  const path = join(scratchFolder(), "a.txt");
  const writing = writeWhole(path, false, (draft) => {
    writeFileSync(path, "theirs");
    return writeFile(draft, "ours");
  });
  await expect(writing).rejects.toThrow("already exists");
  expect(readFileSync(path, "utf8")).toBe("theirs");
});
