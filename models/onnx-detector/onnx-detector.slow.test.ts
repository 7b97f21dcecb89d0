import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { python } from "../../build/python.js";
import { repository } from "../../build/testing/paths.ts";
import type { Detection } from "../../shared/detection.ts";
import { calibrateDetrScore } from "../detr/detr-score.ts";
import { detectFirstFrame, stillVideo } from "./testing/detect-once.ts";

const EXPORTS = [
  "yolo11",
  "yolov8-free",
  "yolo26",
  "rtdetr-ultralytics",
  "rtdetr-raw",
  "dfine-deployed",
  "detr-raw",
  "yolov5",
  "yolov5-free",
];

type Row = [left: number, top: number, right: number, bottom: number, score: number, label: string];

let folder: string;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "trackbench-test-"));
  const run = (...args: string[]) => execFileSync(python(), args, { stdio: "pipe", maxBuffer: 1e8 });
  // Apart from the other libraries, whose versions its own requirements would lower.
  const yolov5 = join(repository, ".cache/yolov5");
  if (!existsSync(yolov5)) run("-m", "pip", "install", "--no-deps", "--target", yolov5, "yolov5==7.0.14");
  run(join(import.meta.dirname, "testing/export-detectors.py"), folder, yolov5, ...EXPORTS);
  return () => rmSync(folder, { recursive: true });
}, 1_800_000);

test.each(EXPORTS)("%s gives the boxes that its own library decodes", async (name) => {
  const path = (extension: string) => join(folder, `${name}.${extension}`);
  const { video, rows } = JSON.parse(readFileSync(path("json"), "utf8"));
  const found = await detectFirstFrame(path("onnx"), stillVideo(video, readFileSync(path("rgba"))));

  const scoreOf = (row: Row) => (name === "detr-raw" ? calibrateDetrScore(row[4]) : row[4]);
  // Some of the libraries cut boxes at the picture's edge.
  const cut = (value: number, side: number) =>
    Math.min(Math.max(value, 0), side % 2 ? video.height : video.width);
  const matches = ({ x, y, width, height, score, label }: Detection, row: Row) =>
    label === row[5] &&
    Math.abs(score - scoreOf(row)) < 1e-3 &&
    [x, y, x + width, y + height].every(
      (edge, side) => Math.abs(cut(edge, side) - cut(row[side] as number, side)) < 0.1,
    );

  // The libraries' lists keep their doubles, and some end after a fixed number of boxes.
  const expected = (rows as Row[]).toSorted((a, b) => b[4] - a[4]);
  const compared = found.filter(({ score }) => score > scoreOf(expected.at(-1)!) + 1e-3);
  expect(compared.length).toBeGreaterThan(2);
  expect(found.some((detection) => matches(detection, expected[0]!))).toBe(true);
  expect(compared.filter((detection) => !expected.some((row) => matches(detection, row)))).toEqual([]);
});
