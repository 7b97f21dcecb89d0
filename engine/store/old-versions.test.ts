import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { testEngine } from "../testing/test-engine.ts";

// Both files were written by the first release, from made-up boxes, and are never written again.
const fixture = (name: string) => join(import.meta.dirname, "testing", name);

test("a version-1 project opens with its boxes, its other records and its history", async () => {
  const folder = scratchFolder();
  const [path, out] = [join(folder, "old.trackbench"), join(folder, "gt.txt")];
  copyFileSync(fixture("version-1.sqlite"), path);
  const engine = testEngine();
  await engine.open({ path });
  await engine.exportFiles({ format: "mot", out, force: false });
  expect(readFileSync(out, "utf8")).toBe(readFileSync(fixture("version-1.txt"), "utf8"));

  const { records } = engine.window;
  expect(records.all("note")).toMatchObject([{ frame: 5, text: "Two people cross here." }]);
  expect(records.all("roster")).toMatchObject([{ names: ["first", "second"] }]);
  expect(records.all("region")).toMatchObject([{ kind: "ignore" }]);
  expect(records.all("marks")).toMatchObject([{ kind: "complete", ranges: [{ first: 1, last: 2 }] }]);
  expect(records.all("track").find(({ id }) => id === 7).states).toMatchObject([
    { name: "hat", first: 2, last: 4 },
  ]);

  expect(await engine.redo()).toMatchObject({ title: "Split 12 at frame 9; the later part is 15" });
  while (await engine.undo());
  expect(records.all("track")).toEqual([]);
});
