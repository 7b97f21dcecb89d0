import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import type { LabelledRow } from "../../shared/formats/annotations.ts";
import { FORMAT_NAMES, type FormatName } from "../../shared/formats/catalogue.ts";
import { row } from "../../shared/formats/testing/rows.ts";
import { toDataset } from "../../shared/formats/writing/to-dataset.ts";
import { readAnnotations } from "./read-annotations.ts";
import { datasets } from "./testing/datasets.ts";
import { read, VIDEO } from "./testing/files.ts";
import { writeLayout, writeOneFile } from "./write-annotations.ts";
import { writeFolderOrZip } from "./write-folder.ts";

const RUNS = Number(process.env.ROUND_TRIPS ?? 15);

/** Stated here and not taken from the formats, so that a new loss fails. Frame, ID and box always survive. */
const ALL = ["label", "motClass", "ignore", "visibility", "score", "occluded", "attributes"] as const;
const KEPT: Record<FormatName, readonly (typeof ALL)[number][]> = {
  mot: ["label", "motClass", "ignore", "visibility"],
  "mot-results": ["score"],
  "cvat-mot": ["label", "motClass", "ignore", "visibility"],
  cvat: ALL,
  coco: ALL,
  tao: ALL,
  yolo: ["label", "motClass", "score"],
  kitti: ["ignore", "score", "label", "occluded"],
  viame: ALL,
  "label-studio": ALL,
  darklabel: ["label"],
  csv: ALL,
  otb: ["label", "motClass"],
};

/** Where a format has one way to say what the rows say in two. */
function asWritten(row: LabelledRow, format: FormatName): LabelledRow {
  if (format === "mot") return { ...row, visibility: row.visibility ?? -1 };
  if (format === "mot-results") return { ...row, score: row.score ?? 1 };
  if (format === "cvat-mot") return { ...row, visibility: row.visibility ?? (row.occluded ? 0 : 1) };
  if (format !== "kitti") return row;
  if (row.ignore) return { ...row, label: "DontCare", occluded: undefined };
  return { ...row, label: row.label === "person" ? "Pedestrian" : row.label.replace(/[ "']+/g, "_") };
}

/** Adding MOT's 1 to a pixel and taking it off again may change the sixteenth digit. */
const exact = (value: unknown) => (typeof value === "number" ? Number(value.toFixed(11)) : value);

test.each(FORMAT_NAMES)(
  "%s gives back what it was given, and says what it cannot",
  async (format) => {
    const kept = KEPT[format];
    const essence = (row: LabelledRow) =>
      Object.fromEntries(
        (["frame", "id", "x", "y", "width", "height", ...kept] as const).map((key) => [key, exact(row[key])]),
      );
    const folder = scratchFolder();
    let run = 0;

    const property = fc.asyncProperty(datasets, async (dataset) => {
      const stays = (row: LabelledRow) => !row.ignore || kept.includes("ignore");
      fc.pre(dataset.sequences.every(({ rows }) => rows.some(stays)));
      const out = join(folder, String(++run), run % 3 === 0 ? "caméra 1.zip" : "caméra 1");
      const { notes } = await writeFolderOrZip(out, { force: false }, (draft) =>
        writeLayout(draft, format, dataset),
      );
      // Results whose confidences are all 1 are MOT15's ground truth too.
      const annotations = await readAnnotations(out, format === "mot-results" ? { format } : {});
      expect(annotations.format).toBe(format);

      const back = toDataset(annotations, { looseBoxes: true }).dataset.sequences;
      expect(back.map(({ name }) => name)).toEqual(dataset.sequences.map(({ name }) => name));
      for (const [index, { rows, trackAttributes }] of dataset.sequences.entries()) {
        const expected = rows.filter(stays).map((row) => essence(asWritten(row, format)));
        expect([...back[index]!.rows].map(essence)).toEqual(expected);
        const held = [...back[index]!.trackAttributes].filter(([, list]) => list.length > 0);
        if (kept.includes("attributes")) expect(new Map(held)).toEqual(trackAttributes);
      }

      const written = dataset.sequences.flatMap(({ rows }) => rows);
      const said = notes.join(" ");
      if (!written.every(stays)) expect(said).toContain("no ignore flag");
      const loses = (key: (typeof ALL)[number], has: (row: LabelledRow) => unknown) =>
        !kept.includes(key) && written.filter(stays).some(has);
      if (loses("visibility", ({ visibility }) => (visibility ?? -1) !== -1))
        expect(said).toContain("visibility");
      if (loses("score", ({ score }) => score !== null)) expect(said).toContain("confidence");
      if (loses("attributes", ({ attributes }) => attributes)) expect(said).toContain("attributes");
    });
    await fc.assert(property, { seed: 9, numRuns: RUNS, endOnFailure: true });
  },
  120_000,
);

test.each([
  ["cvat", /keyframe="1" outside="0"/g],
  ["label-studio", /"frame":/g],
] as const)("%s keeps keyframes as keyframes, and a dense track as dense", async (format, keyframe) => {
  const rows = [1, 2, 3, 4, 5].flatMap((frame) => [
    row({ frame, id: 1, x: 10 * frame, label: "car", motClass: 3, keyframe: frame === 1 || frame === 5 }),
    row({ frame, id: 2, x: frame * frame, label: "car", motClass: 3 }),
  ]) as LabelledRow[];
  const dataset = {
    labels: [{ name: "car", motClass: 3, attributes: [] }],
    sequences: [{ ...VIDEO, rows, trackAttributes: new Map() }],
  };
  const path = join(scratchFolder(), "out");
  await writeOneFile(path, format, dataset, { force: false });
  expect(readFileSync(path, "utf8").match(keyframe)).toHaveLength(2 + 5);
  expect((await read(path)).rows).toEqual(rows);
});
