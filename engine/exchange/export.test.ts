import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { ALL_FRAMES } from "../../shared/range.ts";
import { openVideo } from "../video/open-video.ts";
import { colourAt, readCode } from "../video/testing/frame-code.ts";
import { range } from "../video/testing/make-clip.ts";
import { workspace } from "./testing/workspace.ts";

/** Track 7 walks through all 12 frames; 8, a car, stands on the red corner in the first two; 9 is ignored. */
const ROWS = [
  ...range(1, 12).map((frame) => `${frame},7,${61 + frame},41,40,48,1,1,1\n`),
  ...range(1, 2).map((frame) => `${frame},8,-9,81,31,21,1,3,1\n`),
  "1,9,121,41,20,20,0,1,1\n",
].join("");

async function annotated(...names: string[]) {
  const space = await workspace();
  const keys = [];
  for (const [index, name] of names.entries()) {
    const { key } = await space.engine.addVideo({
      path: await space.writeClip(`${name}.mp4`, 12, 1 + 20 * index),
    });
    space.write("rows.txt", ROWS);
    await space.import("rows.txt", { video: key });
    keys.push(key);
  }
  return { ...space, keys };
}

async function picturesOf(path: string) {
  const video = await openVideo(path);
  await video.indexed;
  const pictures = await Promise.all(range(1, video.info.frames).map((frame) => video.read(frame)));
  await video.close();
  return Object.assign(pictures, { fps: video.info.fps });
}

test("a range and a step renumber rows, images and seqLength together, with a map", async () => {
  const space = await annotated("a");
  await space.export("out", { range: { first: 3, last: 11 }, every: 4, images: true });
  expect(space.read("out/a/gt/gt.txt")).toBe(
    "1,7,64,41,40,48,1,1,1\n2,7,68,41,40,48,1,1,1\n3,7,72,41,40,48,1,1,1\n",
  );
  expect(space.read("out/a/seqinfo.ini")).toMatch(/frameRate=6\nseqLength=3\n/);
  expect((await picturesOf(space.at("out/a"))).map(readCode)).toEqual([3, 7, 11]);
  expect(space.read("out/source-frames.csv")).toBe("video,frame,source_frame\na,1,3\na,2,7\na,3,11\n");
  await expect(space.export("late", { range: { first: 13, last: 20 } })).rejects.toThrow("past the end of a");
});

test("an export over an earlier one leaves none of its frames, and nothing else is touched", async () => {
  const space = await annotated("a");
  await space.export("out", { images: true });
  space.write("out/a/img1/cover.jpg", "mine");
  await expect(space.export("out", { images: true, every: 6 })).rejects.toThrow("--force");
  await space.export("out", { images: true, every: 6, force: true });
  expect(space.list("out/a/img1")).toEqual(["000001.jpg", "000002.jpg", "cover.jpg"]);
  await space.export("out", { images: true, force: true });
  expect(space.read("out/source-frames.csv")).toContain("a,2,2\n");
});

test("not even force writes over a project's own footage", async () => {
  const space = await annotated("a");
  await expect(space.export("a.mp4", { format: "mp4", force: true })).rejects.toThrow("is the footage of a");
  await space.export("set", { images: true });
  const other = await workspace(space.folder, "other.trackbench");
  await other.engine.addVideo({ path: space.at("set/a") });
  await expect(other.export("set", { images: true, force: true })).rejects.toThrow("is the footage of a");
  expect(space.read("set/a/gt/gt.txt")).not.toBe("");
});

test("splits get a folder and a seqmap each, and labels can be left out", async () => {
  const space = await annotated("a", "b", "c");
  const [, b] = space.keys;
  const car = (await space.records()).all("label").find(({ name }) => name === "car")!;
  await space.export("out", { splits: { val: [b] }, labels: [car.key] });
  expect(space.list("out").filter((file) => file.endsWith("gt.txt"))).toEqual([
    "train/a/gt/gt.txt",
    "train/c/gt/gt.txt",
    "val/b/gt/gt.txt",
  ]);
  expect([space.read("out/seqmaps/train.txt"), space.read("out/seqmaps/val.txt")]).toEqual([
    "name\na\nc\n",
    "name\nb\n",
  ]);
  expect(space.read("out/val/b/gt/gt.txt")).toBe("1,8,-9,81,31,21,1,3,1\n2,8,-9,81,31,21,1,3,1\n");
  await expect(space.export("out", { splits: { test: [b] }, force: true })).rejects.toThrow(
    "has b in its val split",
  );
  await expect(space.export("leak", { splits: { train: [b], test: [b] } })).rejects.toThrow("in two splits");
});

test("a training set numbers identities through all videos, under names that its loaders leave alone", async () => {
  const space = await annotated("a", "more images");
  const { notes } = await space.export("out", { format: "labels-with-ids", every: 6 });
  const images = space.read("out/dataset.train").trim().split("\n");
  expect(images.filter((image) => existsSync(space.at(`out/${image}`)))).toHaveLength(4);
  const labels = images.map((image) =>
    space.read(`out/${image.replaceAll("images", "labels_with_ids").replaceAll(".jpg", ".txt")}`),
  );
  expect(labels[1]).toBe("0 1 0.543750 0.666667 0.250000 0.500000\n");
  expect(labels.map((text) => text.match(/(?<=^0 )\d+/gm)!.join())).toEqual(["1,2", "1", "3,4", "3"]);
  expect(space.read("out/identities.csv")).toContain("4,more IMAGES,8,car\n");
  expect(notes.join()).toContain("2 ignored boxes were left out");
});

test("crops show their box, cut at the picture's edge, in a folder for each identity", async () => {
  const space = await annotated("a");
  const { title, notes } = await space.export("out", { format: "reid" });
  expect([title, notes]).toEqual([
    expect.stringContaining("14 boxes"),
    [expect.stringContaining("1 box was left out")],
  ]);
  expect(space.list("out/a/0007")).toHaveLength(12);
  const [crop] = await picturesOf(space.at("out/a/0008"));
  expect(crop).toMatchObject({ width: 21, height: 16 });
  const [red, green] = colourAt(crop, 10, 8);
  expect(red - green).toBeGreaterThan(200);
});

test("a film has the chosen frames at their own pace, with each box in its ID's colour", async () => {
  const space = await annotated("a");
  await space.export("film.mp4", { format: "mp4", every: 2 });
  const pictures = await picturesOf(space.at("film.mp4"));
  expect(pictures.map(readCode)).toEqual([1, 3, 5, 7, 9, 11]);
  expect(pictures.fps).toBeCloseTo(12.5, 1);
  // Track 7 is orange, on a grey ground. Its tag sits on its top left corner.
  const warmth = (x: number, y: number) => colourAt(pictures[5], x, y)[0] - colourAt(pictures[5], x, y)[2];
  expect(warmth(72, 37)).toBeGreaterThan(60);
  expect(warmth(90, 40)).toBeGreaterThan(30);
  expect(Math.abs(warmth(90, 60))).toBeLessThan(25);
});

test.each([
  ["out", "mot"],
  ["out.zip", "reid"],
  ["out.mp4", "mp4"],
] as const)("a cancelled export to %s leaves nothing", async (out, format) => {
  const space = await annotated("a");
  const before = space.list();
  space.subscribe((event) => {
    if (event.type === "job" && /images|Cropping|Drawing/.test(event.job?.stage ?? ""))
      void space.engine.cancelJob();
  });
  await expect(space.export(out, { format, images: format === "mot" })).rejects.toThrow("cancelled");
  expect(space.list()).toEqual(before);
});

test("unchecked tracks are counted in the chosen frames", async () => {
  const { engine, records, keys } = await annotated("a");
  const walker = (await records()).all("track").find(({ id }) => id === 7)!;
  await engine.edit({ type: "checkTracks", tracks: [walker.key], range: ALL_FRAMES, on: true });
  expect(await engine.checkExport({ format: "mot" })).toMatchObject({
    frames: 12,
    tracks: 3,
    unchecked: 2,
    warnings: [expect.stringContaining("car (class 3)")],
  });
  await engine.edit({
    type: "markFrames",
    video: keys[0],
    kind: "checked",
    range: { first: 2, last: 2 },
    on: true,
  });
  expect(
    await engine.checkExport({ format: "coco", withDoubts: true, range: { first: 2, last: 5 } }),
  ).toEqual({
    frames: 4,
    tracks: 2,
    unchecked: 0,
    doubts: 0,
    warnings: [],
  });
});

test("open doubts are counted in the chosen frames", async () => {
  const space = await workspace();
  const walk = range(1, 60).map(
    (frame) => `${frame},${frame <= 30 ? 1 : 2},${3 * frame},41,40,90,0.9,-1,-1,-1\n`,
  );
  space.writeSequence("hall", walk.join(""), 60);
  await space.import("hall/gt/gt.txt", { tracked: true });
  const doubtsUpTo = async (last: number) =>
    (await space.engine.checkExport({ format: "mot", withDoubts: true, range: { first: 5, last } })).doubts;
  expect(
    (await space.engine.checkExport({ format: "mot", withDoubts: true, doubtSeconds: 0 })).doubts,
  ).toBeNull();
  expect(await doubtsUpTo(20)).toBe(0);
  expect(await doubtsUpTo(40)).toBeGreaterThan(0);
});
