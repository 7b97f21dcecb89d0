import { expect, test } from "vitest";
import { ALL_FRAMES } from "../../shared/range.ts";
import { workspace } from "./testing/workspace.ts";

// Each case is one that other tools get wrong.

const rowsAt = (frames: number[], id = 1) =>
  frames.map((frame) => `${frame},${id},10,10,20,40,1,1,1\n`).join("");

async function imported(rows: string) {
  const space = await workspace();
  space.writeSequence("hall", rows);
  await space.import("hall/gt/gt.txt");
  async function exported(format: "mot" | "mot-results" = "mot") {
    await space.export("rows.txt", { format, force: true });
    return space.read("rows.txt");
  }
  return { ...space, exported };
}

async function drawn(keyframes: Record<number, number>) {
  const space = await workspace();
  space.writeSequence("hall", "");
  const { key: video } = await space.engine.addVideo({ path: space.at("hall/seqinfo.ini") });
  const [first, ...rest] = Object.entries(keyframes).map(([frame, x]) => ({
    frame: +frame,
    box: { x, y: 9, width: 20, height: 40 },
  }));
  await space.engine.edit({ type: "draw", video, label: null, ...first });
  const [{ key: track }] = (await space.records()).all("track");
  for (const keyframe of rest) await space.engine.edit({ type: "setBox", track, ...keyframe });
  async function exported() {
    await space.export("rows.txt");
    return space
      .read("rows.txt")
      .trim()
      .split("\n")
      .map((line) => line.split(",").slice(0, 3).join());
  }
  return { ...space, track, exported };
}

test("IDs 1, 7 and 10 stay, also after track 1 is deleted", async () => {
  const { engine, records, exported } = await imported([1, 7, 10].map((id) => rowsAt([1], id)).join(""));
  expect(await exported()).toBe(rowsAt([1], 1) + rowsAt([1], 7) + rowsAt([1], 10));
  const first = (await records()).all("track").find(({ id }) => id === 1)!;
  await engine.edit({ type: "delete", tracks: [first.key], range: ALL_FRAMES });
  expect(await exported()).toBe(rowsAt([1], 7) + rowsAt([1], 10));
});

test.each([
  ["rows at frame 1 and at seqLength", rowsAt([1, 10])],
  ["flag, class and visibility", "1,1,10,10,20,40,0,7,0.25\n"],
  ["rows at frames 1, 2 and 5, with 3 and 4 empty", rowsAt([1, 2, 5])],
])("%s come out as they went in", async (_, rows) => {
  expect(await (await imported(rows)).exported()).toBe(rows);
});

test("keyframes at 1 and 5 give five rows", async () => {
  expect(await (await drawn({ 1: 0, 5: 40 })).exported()).toEqual([
    "1,1,1",
    "2,1,11",
    "3,1,21",
    "4,1,31",
    "5,1,41",
  ]);
});

test("a track that is outside from frame 3 has no row from there on", async () => {
  const { engine, track, exported } = await drawn({ 1: 0 });
  await engine.edit({ type: "outside", track, frame: 3 });
  expect(await exported()).toEqual(["1,1,1", "2,1,1"]);
});

test("one keyframe with an open end gives the frames that the stage shows, and no more", async () => {
  const { records, exported } = await drawn({ 4: 0 });
  expect((await records()).all("track")[0].spans).toEqual([{ first: 4, last: 4 }]);
  expect(await exported()).toEqual(["4,1,1"]);
});

test("MOT15 ground truth is written with nine columns", async () => {
  expect(await (await imported("1,1,10,10,20,40,1,-1,-1,-1\n")).exported()).toBe(rowsAt([1]));
});

test("a row beyond seqLength is refused with its line", async () => {
  await expect(imported(rowsAt([1, 11]))).rejects.toThrow(/gt\.txt, line 2: frame 11 is past the end/);
});

test("results have -1 in column 8", async () => {
  expect(await (await imported("1,1,10,10,20,40,1,3,0.5\n")).exported("mot-results")).toBe(
    "1,1,10,10,20,40,1,-1,-1,-1\n",
  );
});
