import { expect, test } from "vitest";
import { expectFailure, sandbox } from "../testing/sandbox.ts";
import { GROUND_TRUTH, SEQINFO } from "../testing/walkers.ts";

test("review prints a project's doubts with the IDs on screen", async () => {
  const { ok, run, write, list } = sandbox();
  write("hall/seqinfo.ini", SEQINFO);
  write("hall/gt/gt.txt", GROUND_TRUTH.replace(/^([3-5]\d),7,/gm, "$1,40,"));
  await ok("import", "hall/gt/gt.txt", "--project", "p.trackbench");
  const [first] = JSON.parse((await ok("review", "p.trackbench", "--json")).stdout);
  expect(first).toMatchObject({ kind: "break", frame: 30, tracks: [7, 40], score: expect.any(Number) });
  expect(first.reason).toMatch("7 ends in frame 29");
  expectFailure(await run("review", "missing.trackbench"), "missing.trackbench");
  expect(list()).not.toContain("missing.trackbench");
});
