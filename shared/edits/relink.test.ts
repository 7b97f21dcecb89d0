import { expect, test } from "vitest";
import { invert } from "../project/records.ts";
import { at, found, MemoryProject, VIDEO } from "./testing/memory-project.ts";

const tracked = (...lives: [number, number][]) =>
  new MemoryProject().run(lives.map(([first, last], index) => found(first, last, () => at(100 * index))));

test("a join keeps the earlier ID, fills the gap, and stores that the two are one", () => {
  const project = tracked([1, 20], [31, 50]);
  project.edit({ type: "saveNote", video: VIDEO, frame: 40, track: project.key(2), text: "red coat" });
  const joins = [{ past: project.key(1), last: 20, future: project.key(2), first: 31, fill: true }];
  project.edit({ type: "relink", cuts: [], joins });
  expect(project.spans()).toEqual(["1:1-50"]);
  expect(project.box(1, 25)).toMatchObject({ source: "interpolated" });
  expect(project.all("note")[0]!.track).toBe(project.key(1));
  expect(project.all("decision")).toMatchObject([{ kind: "same", anchors: [{ frame: 20 }, { frame: 31 }] }]);
});

test("an ID that a person set outlives a join", () => {
  const project = tracked([1, 20], [31, 50]);
  project.edit({ type: "setId", track: project.key(2), id: 9, range: { first: 1, last: 100 } });
  const joins = [{ past: project.key(1), last: 20, future: project.key(9), first: 31, fill: false }];
  project.edit({ type: "relink", cuts: [], joins });
  expect(project.spans()).toEqual(["9:1-20,31-50"]);
});

test("joins that depend on each other are made at once, and undone at once", () => {
  const project = tracked([1, 20], [1, 60], [41, 70]);
  const before = project.rows();
  const [a, b, c] = [1, 2, 3].map(project.key) as [number, number, number];
  project.edit({
    type: "relink",
    cuts: [{ track: b, last: 25, first: 30 }],
    joins: [
      { past: a, last: 20, future: b, first: 30, fill: false },
      { past: b, last: 25, future: c, first: 41, fill: false },
    ],
  });
  expect(project.spans()).toEqual(["1:1-20,30-60", "2:1-25,41-70"]);
  expect([project.box(1, 30)!.x, project.box(2, 41)!.x]).toEqual([100, 200]);
  project.apply(invert(project.lastPatch.changes));
  expect(project.rows()).toEqual(before);
});

test("a piece that nothing takes up gets a new ID", () => {
  const project = tracked([1, 20], [1, 60]);
  project.edit({ type: "relink", cuts: [{ track: project.key(1), last: 10, first: 11 }], joins: [] });
  expect(project.spans()).toEqual(["1:1-10", "2:1-60", "3:11-20"]);
  expect(project.all("decision")).toMatchObject([{ kind: "different" }]);
});

test("joins that make no sense, and locked tracks, are refused", () => {
  const project = tracked([1, 20], [15, 50], [31, 50]);
  const join = (id: number, last: number, first: number) =>
    ({ past: project.key(1), last, future: project.key(id), first, fill: false }) as const;
  for (const joins of [[join(2, 20, 15)], [join(3, 19, 31)], [join(3, 20, 31), join(3, 20, 31)]])
    expect(() => project.edit({ type: "relink", cuts: [], joins })).toThrow("no loose ends");
  project.edit({ type: "lock", tracks: [project.key(3)], on: true });
  expect(() => project.edit({ type: "relink", cuts: [], joins: [join(3, 20, 31)] })).toThrow("locked");
});
