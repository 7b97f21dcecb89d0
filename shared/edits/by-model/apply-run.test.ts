import { expect, test } from "vitest";
import { ALL_FRAMES, fromFrame } from "../../range.ts";
import { at, found, frames, MemoryProject, row, VIDEO } from "../testing/memory-project.ts";

const scene = (shift = 0) => [found(1, 100, () => at(10 + shift)), found(1, 100, () => at(200 + shift))];

test("a second run replaces the first one's boxes, under the same IDs", () => {
  const project = new MemoryProject().run(scene()).run(scene(2).reverse());
  expect(project.spans()).toEqual(["1:1-100", "2:1-100"]);
  expect([project.box(1, 50).x, project.box(2, 50).x]).toEqual([12, 202]);
  expect(project.all("run").map(({ model }) => model)).toEqual(["test", "test"]);
});

test("a run on some frames joins up with both sides, and changes nothing outside them", () => {
  const project = new MemoryProject()
    .run(scene())
    .run([found(40, 60, () => at(12))], { first: 40, last: 60 });
  expect(project.spans()).toEqual(["1:1-100", "2:1-39,61-100"]);
  expect([39, 40, 61].map((frame) => project.box(1, frame).x)).toEqual([10, 12, 10]);
});

test("a run for one class leaves the other classes' tracks", () => {
  const project = new MemoryProject()
    .run(scene())
    .run([found(1, 50, () => at(400), "car")], undefined, ["car"]);
  expect(project.spans()).toEqual(["1:1-100", "2:1-100", "3:1-50"]);
});

test.each([
  ["a correction", (track) => ({ type: "setBox", track, frame: 50, box: at(60) })],
  ["a split", (track) => ({ type: "split", track, frame: 50 })],
  ["a lock", (track) => ({ type: "lock", tracks: [track], on: true })],
  ["a checked track", (track) => ({ type: "checkTracks", tracks: [track], range: ALL_FRAMES, on: true })],
  [
    "checked frames",
    () => ({ type: "markFrames", video: VIDEO, kind: "checked", range: ALL_FRAMES, on: true }),
  ],
  ["a deleted track", (track) => ({ type: "delete", tracks: [track], range: ALL_FRAMES })],
  ["a deleted tail", (track) => ({ type: "delete", tracks: [track], range: fromFrame(50) })],
  ["outside", (track) => ({ type: "outside", track, frame: 50 })],
])("a later run does not overrule %s", (_name, edit) => {
  const project = new MemoryProject().run([found(1, 100, () => at(10))]);
  project.edit(edit(project.key(1)));
  const before = project.rows();
  expect(project.run([found(1, 100, () => at(12))]).rows()).toEqual(before);
});

test("a complete frame keeps its boxes and gets no more, and tracks go on through it", () => {
  const project = new MemoryProject().run([found(1, 100, () => at(10))]);
  project.edit({
    type: "markFrames",
    video: VIDEO,
    kind: "complete",
    range: { first: 50, last: 50 },
    on: true,
  });
  expect(project.run(scene(2)).spans()).toEqual(["1:1-100", "2:1-49,51-100"]);
  expect([49, 50, 51].map((frame) => project.box(1, frame).x)).toEqual([12, 10, 12]);
});

test("a later run does not undo a swap", () => {
  const project = new MemoryProject().run(scene());
  project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: fromFrame(50) });
  const before = project.rows();
  expect(project.run(scene(2)).rows()).toEqual(before);
});

test("imported boxes stay, and a found track that runs into them continues their track", () => {
  const project = new MemoryProject();
  project.import(frames(1, 30).map((frame) => row(frame, 7, at(10))));
  project.run([found(1, 100, () => at(12))]);
  expect(project.spans()).toEqual(["7:1-100"]);
  expect([30, 31].map((frame) => project.box(7, frame).source)).toEqual(["imported", "tracked"]);
});

test("deleting a duplicate, or every track at once, rules no object out", () => {
  const duplicated = new MemoryProject().run([found(1, 100, () => at(10)), found(1, 100, () => at(11))]);
  duplicated.edit({ type: "delete", tracks: [duplicated.key(2)], range: ALL_FRAMES });
  expect(duplicated.run([found(1, 100, () => at(11))]).spans()).toEqual(["1:1-100"]);

  const cleared = new MemoryProject().run(scene());
  cleared.edit({ type: "delete", tracks: [cleared.key(1), cleared.key(2)], range: ALL_FRAMES });
  expect(cleared.run(scene()).spans()).toHaveLength(2);
});

test.each([
  ["arena", 10],
  ["ignore", 200],
] as const)("a run respects a region: %s", (kind, x) => {
  const project = new MemoryProject();
  project.edit({
    type: "saveRegion",
    video: VIDEO,
    kind,
    points: [
      { x: 0, y: 0 },
      { x: 200, y: 0 },
      { x: 0, y: 200 },
    ],
  });
  expect(
    new Set(
      project
        .run(scene())
        .rows()
        .map((found) => found.x),
    ),
  ).toEqual(new Set([x]));
});

test("a run obeys the label's box convention", () => {
  const track = found(1, 100, () => at(-5));
  for (const box of track.boxes.slice(40, 60)) box.bridged = true;
  const project = new MemoryProject();
  project.edit({ type: "saveLabel", name: "Person", extent: "visible", clipped: true });
  expect(project.run([track]).spans()).toEqual(["1:1-40,61-100"]);
  expect(project.rows()[0]).toMatchObject({ x: 0, width: 15, label: "Person" });
  expect(new MemoryProject().run([track]).rows()[50]).toMatchObject({ frame: 51, x: -5, width: 20 });
});
