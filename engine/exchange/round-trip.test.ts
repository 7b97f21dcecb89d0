import { expect, test } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { FORMAT_NAMES, type FormatName } from "../../shared/formats/catalogue.ts";
import { exportRows } from "../../shared/project/export-rows.ts";
import { keyframesOf } from "../../shared/project/track-facts.ts";
import { ALL_FRAMES } from "../../shared/range.ts";
import { ProjectFile } from "../store/project-file.ts";
import { workspace } from "./testing/workspace.ts";

const ALL = ["label", "motClass", "ignore", "visibility", "score", "occluded", "attributes"] as const;
/** Frame, ID and box always survive. KITTI and VIAME have scores for all boxes or for none, and here only some have one. */
const KEPT: Record<FormatName, readonly (typeof ALL)[number][]> = {
  mot: ["label", "motClass", "ignore", "visibility"],
  "mot-results": [],
  "cvat-mot": ["label", "motClass", "ignore", "visibility"],
  cvat: ALL,
  coco: ALL,
  tao: ALL,
  yolo: ["label", "motClass", "score"],
  kitti: ["ignore"],
  viame: ALL.filter((key) => key !== "score"),
  "label-studio": ALL,
  darklabel: ["label"],
  csv: ALL,
  otb: ["label", "motClass"],
};

/** A drawn track with a gap and both kinds of attribute, an imported one that is partly ignored, and a tracker's. */
async function annotated() {
  const space = await workspace();
  const { engine } = space;
  const { key: video } = await engine.addVideo({ path: await space.writeClip("hall.mp4") });
  space.write("gt.txt", "1,7,-3.5,11,30,40,1,1,0.25\n2,7,12.125,11,30,40,0,1,1\n12,7,13,11,30,40,1,1,1\n");
  space.write("tracked.txt", "4,10,51,11,30,40,0.75,-1,-1,-1\n5,10,52,11,30,40,0.5,-1,-1,-1\n");
  await space.import("gt.txt");
  await space.import("tracked.txt", { tracked: true });
  const attributes = [
    { name: "sex", type: "choice" as const, choices: ["f", "m"], changesOverTime: false },
    { name: "depth", type: "number" as const, choices: [], changesOverTime: true },
  ];
  await engine.edit({ type: "saveLabel", name: "=koi, <b>é", attributes });
  const label = (await space.records()).all("label").at(-1)!.key;
  const box = (x: number) => ({ x, y: 50, width: 20, height: 30 });
  await engine.edit({ type: "draw", video, label, frame: 1, box: box(100) });
  const track = (await space.records()).all("track").at(-1)!.key;
  const tracks = [track];
  for (const [frame, x] of [
    [7, 110],
    [12, 90],
  ])
    await engine.edit({ type: "setBox", track, frame, box: box(x) });
  await engine.edit({ type: "delete", tracks, range: { first: 8, last: 8 } });
  await engine.edit({
    type: "setProperties",
    tracks,
    range: { first: 11, last: 12 },
    properties: { occluded: true },
  });
  await engine.edit({ type: "setAttribute", tracks, name: "sex", value: "f" });
  await engine.edit({ type: "setAttribute", tracks, name: "depth", value: 2.5, range: ALL_FRAMES });
  await engine.edit({
    type: "setAttribute",
    tracks,
    name: "depth",
    value: 4,
    range: { ...ALL_FRAMES, first: 10 },
  });
  return space;
}

function contentOf(path: string, withVisibility: boolean) {
  const file = ProjectFile.open(path, false);
  const rows = [...exportRows(file, file.all("video")[0], withVisibility)].flatMap((frame) => frame.rows);
  file.close();
  return { rows, drawn: file.all("track").find(({ id }) => id === 11)!, labels: file.all("label") };
}

test.each(FORMAT_NAMES)(
  "a project comes back from %s with all that the format has room for",
  async (format) => {
    const space = await annotated();
    const out = FORMAT_NAMES.indexOf(format) % 2 === 0 ? "out" : "out.zip";
    await space.export(out, { format });
    const other = await workspace(space.folder, "back.trackbench");
    await other.engine.addVideo({ path: space.at("hall.mp4") });
    await other.import(out);

    const kept = KEPT[format];
    const [before, after] = ["p", "back"].map((name) => contentOf(space.at(`${name}.trackbench`), true));
    const essence = (rows: typeof before.rows) =>
      rows.map((row) => ({
        place: [row.frame, row.id, row.x, row.y, row.width, row.height].map((number) => +number!.toFixed(6)),
        ...Object.fromEntries(kept.map((key) => [key, row[key]])),
      }));
    expect(essence(after.rows)).toEqual(
      essence(before.rows.filter(({ ignore }) => !ignore || kept.includes("ignore"))),
    );
    if (kept.includes("attributes")) expect(after.drawn.attributes).toEqual([{ name: "sex", value: "f" }]);
    if (format === "cvat" || format === "label-studio") {
      expect(keyframesOf(after.drawn)).toEqual(expect.arrayContaining([1, 7, 12]));
      expect(after.rows.find(({ id, frame }) => id === 11 && frame === 4)!.keyframe).toBe(false);
    }
  },
);

testWithData("timestamps are the video's own where its frame rate varies", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: testData("video-traps/variable-rate.mp4") });
  space.write("gt.txt", [1, 2, 40, 41].map((frame) => `${frame},1,11,11,30,40,1,1,1\n`).join(""));
  await space.import("gt.txt");
  await space.export("out.csv", { format: "csv" });
  const [header, ...lines] = space
    .read("out.csv")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = header.findIndex((name) => name.startsWith("time"));
  // As ffprobe gives them.
  expect(lines.map((cells) => Number(cells[column]))).toEqual([0, 0.0333, 1.9, 2]);
});
