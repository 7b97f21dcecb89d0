import { expect, test } from "vitest";
import { expectFailure, sandbox } from "../testing/sandbox.ts";

const SEQINFO = "[Sequence]\nname=lobby\nframeRate=10\nseqLength=5\nimWidth=200\nimHeight=100\n";
const TRUTH =
  "1,1,10,10,20,40,0,7,0.25\n1,7,50.5,10,20,40,1,1,1\n2,7,51,10,20,40,1,1,1\n5,10,1,1,5,5,1,1,-1\n";

test("IDs, gaps, the first and last frames, flags, classes and visibility pass through another format", async () => {
  const { ok, write, read, list } = sandbox();
  write("in/truth.txt", TRUTH);
  write("info.ini", SEQINFO);
  await ok("convert", "in/truth.txt", "--to", "cvat", "--out", "cvat.zip", "--seqinfo", "info.ini");
  const { stderr } = await ok("convert", "cvat.zip", "--to", "mot", "--out", "out");
  expect(stderr).toBe("Converted 4 boxes from CVAT for video 1.1 to out\n");
  expect(read("out/lobby/gt/gt.txt")).toBe(TRUTH);
  expect(read("out/lobby/seqinfo.ini")).toContain("frameRate=10\nseqLength=5\nimWidth=200");
  expect(list()).toEqual(["cvat.zip", "in", "info.ini", "out"]);

  const { stdout } = await ok("eval", "--gt", "cvat.zip", "--tracks", "out", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ HOTA: 1, TP: 3, FP: 0 });
});

test("MOT15 is written with nine columns, results with -1 in the eighth, and detections with no ID", async () => {
  const { ok, write, read } = sandbox();
  write("mot15.txt", "1,1,10,10,20,40,1,-1,-1,-1\n");
  write("truth.txt", TRUTH);
  write("det.txt", "1,-1,10,10,20,40,0.5\n");
  const [, { stderr }] = await Promise.all([
    ok("convert", "mot15.txt", "--to", "mot", "--out", "a.txt"),
    ok("convert", "truth.txt", "--to", "mot-results", "--out", "b.txt"),
    ok("convert", "det.txt", "--to", "mot-results", "--out", "c.txt"),
  ]);
  expect(read("a.txt")).toBe("1,1,10,10,20,40,1,1,-1\n");
  expect(read("b.txt")).toMatch(/^1,7,50.5,10,20,40,1,-1,-1,-1\n/);
  expect(stderr).toContain("ignored boxes were left out: 1 box");
  expect(read("c.txt")).toBe("1,-1,10,10,20,40,0.5,-1,-1,-1\n");
});

test("a failure says why, and writes nothing", async () => {
  const { run, write, read, list } = sandbox();
  write("truth.txt", TRUTH);
  write("short.ini", SEQINFO.replace("=5", "=4"));
  write("taken.xml", "mine");
  const failures = {
    "--to mot --out a --seqinfo short.ini": "truth.txt, line 4: frame 5 is past the end of lobby (4 frames)",
    "--to yolo --out a": "needs the picture's size",
    "--to otb --out a.txt": "a file for each track",
    "--to cvat --out taken.xml": "--force",
    "--to mot --out short.ini --force": "is a file, where a folder is needed",
    "--to mot --out truth.txt --force": "is an input",
  };
  await Promise.all(
    Object.entries(failures).map(async ([line, message]) =>
      expectFailure(await run("convert", "truth.txt", ...line.split(" ")), message),
    ),
  );
  expect((await run("convert", "truth.txt", "--to", "voc", "--out", "a")).status).toBe(2);
  expect([list(), read("taken.xml")]).toEqual([["short.ini", "taken.xml", "truth.txt"], "mine"]);
});
