import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithData, scratchFolder, testData } from "../../build/testing/test-data.ts";
import { formatMotRow } from "../../shared/formats/mot/mot-writer.ts";
import { readMotFile } from "./read-mot-file.ts";
import { findSeqinfo, readSeqinfo } from "./read-seqinfo.ts";

test("takes labels from labels.txt, and refuses a class that it lacks", async () => {
  const folder = scratchFolder();
  const path = join(folder, "gt.txt");
  writeFileSync(path, "1,1,10,10,20,40,1,2,1\n");
  expect((await readMotFile(path)).rows).toMatchObject([{ label: null, motClass: 2 }]);
  writeFileSync(join(folder, "labels.txt"), "\uFEFFcar\r\nvélo \r\n");
  expect((await readMotFile(path)).rows).toMatchObject([{ label: "vélo", motClass: 2 }]);
  writeFileSync(join(folder, "labels.txt"), "car\n");
  await expect(readMotFile(path)).rejects.toThrow("line 1: class 2 has no name on line 2 of labels.txt");
});

test("refuses a folder and an oversized file", async () => {
  const folder = scratchFolder();
  await expect(readMotFile(folder)).rejects.toThrow("is a folder");
  writeFileSync(join(folder, "gt.txt"), "");
  truncateSync(join(folder, "gt.txt"), 2 ** 31 + 1);
  await expect(readMotFile(join(folder, "gt.txt"))).rejects.toThrow("limit of 2 GB");
});

test("finds seqinfo.ini beside a file or one folder up", () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "gt/old"), { recursive: true });
  const path = join(folder, "seqinfo.ini");
  writeFileSync(path, "[Sequence]\nseqLength=5\n");
  const found = ["gt.txt", "gt/gt.txt", "gt/old/gt.txt"].map((name) => findSeqinfo(join(folder, name)));
  expect(found).toEqual([path, path, null]);
  expect(readSeqinfo(path)).toEqual({ seqLength: 5 });
});

describeWithData("published files", () => {
  test.each([
    ["mot/PETS09-S2L1/gt.txt", "ground-truth", 4650],
    ["mot/KITTI-0001/gt.txt", "ground-truth", 247],
    ["formats/cvat-mot/gt/gt.txt", "ground-truth", 1],
    ["association/MOT17-02-FRCNN/det.txt", "detections", 8186],
    ["association/TUD-Stadtmitte-FRCNN/det.txt", "detections", 951],
    ["metrics/TUD-Stadtmitte-sample/tracker.txt", "results", 749],
  ])("%s is %s", async (name, kind, count) => {
    const file = await readMotFile(testData("data", name));
    expect([file.kind, file.rows.length]).toEqual([kind, count]);
  });

  test.each([
    ["association/MOT20-01-YOLOX/gt.txt", "ground-truth", "mot"],
    ["metrics/MOT17-05-MPNTrack/tracker.txt", "results", "mot-results"],
  ] as const)("%s keeps every number through a round trip", async (name, kind, format) => {
    const numbers = (text: string) => text.trim().split(/[,\n]/).map(Number).join();
    const { rows } = await readMotFile(testData("data", name), { expect: kind });
    const written = rows.map((row) => formatMotRow(row, format)).join("");
    expect(numbers(written)).toBe(numbers(readFileSync(testData("data", name), "utf8")));
  });
});
