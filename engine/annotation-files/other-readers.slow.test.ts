import { join } from "node:path";
import { expect } from "vitest";
import { runPython } from "../../bench/peers/run-python.ts";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import type { FormatName } from "../../shared/formats/catalogue.ts";
import { motClassName } from "../../shared/formats/mot/mot-classes.ts";
import type { Row } from "../../shared/formats/row.ts";
import { convertFile } from "./convert-file.ts";
import { read } from "./testing/files.ts";

/** It has ignored boxes, eight classes, visibility, and boxes that reach out of the picture. */
const SOURCE = testData("data/mot/MOT17-13/gt.txt");
const TIMEOUT = 600_000;

async function exported(formats: FormatName[]) {
  const folder = scratchFolder();
  for (const to of formats) await convertFile(SOURCE, { to, out: join(folder, to), force: false });
  return { folder, ...(await read(SOURCE)) };
}

const boxOf = ({ x, y, width, height }: Row, origin = 0) => [x + origin, y + origin, width, height];
const labelOf = (row: Row) => row.label ?? motClassName(row.motClass!);

/** One line a box, in any order. Datumaro keeps a box to two decimals. */
const asLines = (boxes: any[], keys: string[]) =>
  boxes
    .map((box) =>
      [...keys.map((key) => box[key]), ...box.box.map((value: number) => value.toFixed(2))].join(),
    )
    .sort();

testWithData(
  "Datumaro and pycocotools find every box of our exports",
  async () => {
    const { folder, rows, sequence } = await exported(["mot", "cvat-mot", "cvat", "coco", "tao"]);
    const all = ["frame", "id", "label", "ignore", "visibility"];
    const cases = [
      {
        reader: "mot_seq",
        path: `mot/${sequence.name}`,
        keys: ["frame", "id", "ignore", "visibility"],
        origin: 1,
      },
      { reader: "mot_seq", path: "cvat-mot", keys: all },
      { reader: "cvat", path: "cvat", keys: all },
      { reader: "coco_instances", path: "coco", keys: ["frame", "id", "label", "ignore"] },
      { reader: "pycocotools", path: "coco/annotations/instances_default.json", keys: all },
      { reader: "pycocotools", path: "tao/annotations.json", keys: all },
    ];
    const input = cases.map(({ reader, path }) => ({ reader, path: join(folder, path) }));
    const found = JSON.parse(runPython("run_datumaro.py", { set: "datumaro", args: ["read"], input }));
    expect(rows.length).toBeGreaterThan(1000);
    for (const [index, { path, keys, origin }] of cases.entries()) {
      const expected = rows.map((row) => ({ ...row, label: labelOf(row), box: boxOf(row, origin) }));
      expect(asLines(found[index], keys), path).toEqual(asLines(expected, keys));
    }
  },
  TIMEOUT,
);

testWithData(
  "what Datumaro writes as CVAT, COCO and MOT is read with the same boxes",
  async () => {
    const { folder, rows } = await exported(["cvat-mot"]);
    for (const format of ["cvat", "coco_instances", "mot_seq_gt"]) {
      const args = ["convert", join(folder, "cvat-mot"), "mot_seq", join(folder, format), format];
      runPython("run_datumaro.py", { set: "datumaro", args });
      // Only its COCO writer keeps IDs.
      const keys = ["frame", "label", "ignore", "visibility", ...(format === "coco_instances" ? ["id"] : [])];
      const lines = (some: Row[]) =>
        asLines(
          some.map((row) => ({ ...row, label: labelOf(row), box: boxOf(row) })),
          keys,
        );
      expect(lines((await read(join(folder, format))).rows), format).toEqual(lines(rows));
    }
  },
  TIMEOUT,
);

testWithData(
  "TrackEval loads every box of our MOT, TAO and KITTI",
  async () => {
    const { folder, rows, sequence } = await exported(["mot", "tao", "kitti"]);
    const input = ["mot", "tao", "kitti"].map((reader) => ({
      reader,
      path: join(folder, reader),
      name: sequence.name,
    }));
    const [mot, tao, kitti] = JSON.parse(runPython("read_with_trackeval.py", { input }));
    const keys = ["frame", "id"];
    const expected = (some: Row[], box: (row: Row) => number[]) =>
      asLines(
        some.map((row) => ({ ...row, box: box(row) })),
        keys,
      );
    expect(asLines(mot, keys)).toEqual(expected(rows, (row) => boxOf(row, 1)));
    expect(asLines(tao, keys)).toEqual(expected(rows, (row) => boxOf(row)));
    const scored = rows.filter(({ ignore }) => !ignore);
    expect(asLines(kitti, keys)).toEqual(
      expected(scored, ({ x, y, width, height }) => [x, y, x + width, y + height]),
    );
  },
  TIMEOUT,
);
