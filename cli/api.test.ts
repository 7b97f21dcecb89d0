import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../build/testing/test-data.ts";
import { evaluateFiles, openProject } from "./api.ts";

test("a missing file is a UserError that names it", async () => {
  const path = join(scratchFolder(), "gt.txt");
  const project = await openProject(null);
  onTestFinished(() => project.close());
  const refusal = { name: "UserError", message: expect.stringContaining("gt.txt: There is no such file") };
  await expect(project.importFile({ path })).rejects.toMatchObject(refusal);
  await expect(evaluateFiles(path, path)).rejects.toMatchObject(refusal);
});
