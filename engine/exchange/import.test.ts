import { relative } from "node:path";
import { expect, test } from "vitest";
import { readCode } from "../video/testing/frame-code.ts";
import { workspace } from "./testing/workspace.ts";

const row = (frame: number, id: number) => `${frame},${id},11,21,30,40,1,1,1\n`;
const result = (frame: number, id: number) => `${frame},${id},11,21,30,40,0.9,-1,-1,-1\n`;

/** Each video as "name:IDs", with a star if it has pictures. */
async function summary({ records }: Awaited<ReturnType<typeof workspace>>) {
  const all = await records();
  const idsOf = (key: number) => all.ofVideo("track", key).map(({ id }) => id);
  return all
    .all("video")
    .map(({ key, name, path }) => `${name}${path === null ? "" : "*"}:${idsOf(key).join()}`)
    .sort();
}

test("a dataset's folder becomes many videos, as one undo step", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.write("a.txt", row(2, 4));
  await space.import("a.txt");
  await space.export("set/train", { images: true });
  space.writeSequence("set/train/b", row(1, 7));
  space.writeSequence("set/val/b", row(1, 9));

  const other = await workspace(space.folder, "other.trackbench");
  expect((await other.import("set")).title).toBe("Imported 3 tracks with 3 boxes into 3 videos");
  expect((await summary(other)).map((text) => text.replace(/.*b[^:]*/, "b"))).toEqual(
    expect.arrayContaining(["a*:4", "b:7", "b:9"]),
  );
  expect((await other.records()).all("video").find(({ path }) => path)!.path).toMatch(/^set\/train\/a/);
  await other.engine.undo();
  expect([await summary(other), (await other.records()).all("label")]).toEqual([[], []]);

  await space.export("set.zip", { images: true });
  expect((await other.import("set.zip")).notes.join()).toContain("with a were not used. They are in a zip");
});

test("a fault in the last sequence changes nothing", async () => {
  const space = await workspace();
  space.writeSequence("set/a", row(1, 1));
  space.writeSequence("set/b", row(1, 1) + row(1, 1));
  await expect(space.import("set")).rejects.toThrow(/b.gt.gt\.txt, line 2/);
  expect(await summary(space)).toEqual([]);
});

test("result files go to the videos of their names", async () => {
  const space = await workspace();
  for (const [index, name] of ["a", "b"].entries())
    await space.engine.addVideo({ path: await space.writeClip(`${name}.mp4`, 12, 20 * index) });
  space.write("out/b.txt", result(1, 2));
  space.write("out/a.txt", result(1, 1));
  space.write("late/a.txt", result(13, 5));
  space.write("c.txt", result(1, 1));
  await space.engine.importFile({ path: ["out/b.txt", "out/a.txt"].map(space.at), tracked: true });
  expect(await summary(space)).toEqual(["a*:1", "b*:2"]);
  expect((await space.records()).all("track")).toMatchObject([{ vouched: false }, { vouched: false }]);
  await expect(space.import("late/a.txt")).rejects.toThrow("line 1: frame 13 is past the end");
  await expect(space.import("c.txt")).rejects.toThrow("Say which one");
});

test("a folder of results is paired with the folder of videos that it mirrors", async () => {
  const space = await workspace();
  for (const [index, name] of ["cam1/a", "cam2/a", "quiet"].entries())
    await space.writeClip(`videos/${name}.mp4`, 12, 20 * index);
  space.write("results/cam1/a.txt", result(1, 1));
  space.write("results/cam2/a.txt", result(12, 2));
  space.write("results/quiet.txt", "");
  space.write("results/.state/a.txt", "not rows");
  await space.import("results", { videoFolder: space.at("videos") });
  expect(await summary(space)).toEqual(["cam1/a*:1", "cam2/a*:2", "quiet*:"]);
});

test("a file for the only video names the line that is past its end, whatever the file is called", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.write("boxes.txt", row(1, 1) + row(13, 1));
  await expect(space.import("boxes.txt")).rejects.toThrow("line 2: frame 13 is past the end of a");
});

test("the preview shows the adjusted boxes on their frame and changes nothing, and the import matches it", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.write("a.txt", row(14, 3));
  const reading = { path: space.at("a.txt"), pixelOrigin: 0, frameOffset: -5, scale: 0.5 } as const;
  expect(await space.engine.previewImport(reading)).toMatchObject({
    format: "mot",
    parts: [{ video: { name: "a" }, tracks: 1, boxes: 1, extent: { first: 9, last: 9 }, colliding: 0 }],
  });
  const { picture, boxes } = await space.engine.previewFrame({ part: 0, frame: 9 });
  expect([readCode(picture!), boxes]).toMatchObject([9, [{ id: 3, x: 5.5, y: 10.5, width: 15, height: 20 }]]);
  expect(await summary(space)).toEqual(["a*:"]);
  await space.engine.importFile(reading);
  await space.export("out.txt");
  expect(space.read("out.txt")).toBe("9,3,6.5,11.5,15,20,1,1,1\n");
});

test("boxes that were drawn at another size are pointed out", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.writeSequence("large", "1,1,300,200,30,40,1,1,1\n");
  expect((await space.import("large/gt/gt.txt")).notes.join()).toMatch(/160×96/);
});

test("a scale is not held against a file that states no size", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.write("boxes.txt", row(1, 1));
  expect((await space.import("boxes.txt", { scale: 0.5 })).notes).toEqual([]);
});

test("replacing spares a video for which the dataset has no boxes, and says how much went", async () => {
  const space = await workspace();
  for (const name of ["day.1", "day.2"]) space.writeSequence(`set/${name}`, row(1, 1));
  await space.import("set");
  space.writeSequence("set/day.1", "");
  space.writeSequence("set/day.2", row(1, 2));
  expect((await space.import("set", { existing: "replace" })).notes).toContain(
    "day.2: This replaced 1 track.",
  );
  expect(await summary(space)).toEqual(["day.1:1", "day.2:2"]);
});

test("a colleague's project brings its own videos, and is stitched on the one that both have", async () => {
  const space = await workspace();
  await space.engine.addVideo({ path: await space.writeClip("a.mp4") });
  space.write("mine.txt", row(1, 1) + row(2, 1));
  await space.import("mine.txt");
  space.write("their/rows.txt", row(2, 5) + row(3, 5));
  const theirs = await workspace(space.folder, "their/work.trackbench");
  await theirs.engine.addVideo({ path: await space.writeClip("their/renamed.mp4") });
  await theirs.import("their/rows.txt");
  await theirs.engine.addVideo({ path: await space.writeClip("their/b.mp4", 12, 20) });

  await space.import("their/work.trackbench");
  expect(await summary(space)).toEqual(["a*:1", "b*:"]);
  await space.export("out", { images: true });
  expect(space.read("out/a/gt/gt.txt")).toBe(row(1, 1) + row(2, 1) + row(3, 1));
  const itself = { path: relative(".", space.at("p.trackbench")) };
  await expect(space.engine.importFile(itself)).rejects.toThrow("is the project itself");
});

test("a sequence with fewer images than boxes comes in without them, and keeps MOT's names beside another's own", async () => {
  const space = await workspace();
  space.writeSequence("set/a", row(1, 1));
  space.write("set/a/gt/labels.txt", "fish\n");
  space.write("set/a/img1/000001.jpg", "not a picture");
  space.writeSequence("set/b", row(9, 1));
  await space.writeClip("set/b/video.mp4", 8);
  expect((await space.import("set")).notes.join()).toMatch(
    /with a were not used.*with b were not used.*only 8 frames/,
  );
  const all = await space.records();
  expect(all.all("track").map(({ label }) => all.get("label", label)!.name)).toEqual(["fish", "person"]);
});
