import { expect, test } from "vitest";
import { at, found, MemoryProject, row } from "../edits/testing/memory-project.ts";
import { ALL_FRAMES } from "../range.ts";

const classes = (project: MemoryProject) =>
  project.rows().map(({ label, motClass, ignore }) => `${label} ${motClass}${ignore ? " ignored" : ""}`);
const labelled = (...names: string[]) =>
  new MemoryProject().run(names.map((name, index) => found(1, 1, () => at(index * 50), name)));

test("IDs are those on screen, also after another track is deleted", () => {
  const project = new MemoryProject();
  project.import([1, 7, 10].map((id) => row(1, id)));
  project.edit({ type: "delete", tracks: [project.key(1)], range: ALL_FRAMES });
  expect(project.rows().map(({ id }) => id)).toEqual([7, 10]);
});

test("imported rows come out as they went in: gaps, first and last frame, flags, visibility and a class that changes", () => {
  const rows = [
    row(1, 1, { ignore: true, motClass: 7, visibility: 0.25 }),
    row(2, 1, { visibility: -1 }),
    row(5, 1, { motClass: 7 }),
    row(100, 2),
  ];
  const project = new MemoryProject();
  project.import(structuredClone(rows));
  expect(project.rows().map((exported) => ({ ...exported, label: null }))).toEqual(rows);
});

test("an import never takes an ID that is in use without being told how", () => {
  const project = new MemoryProject();
  project.import([row(1, 1), row(1, 2)]);
  expect(() => project.import([row(9, 2)])).toThrow("such as 2");
  expect(project.import([row(9, 2), row(9, 5)], "renumber").notes).toEqual([
    "1 track whose ID was taken got a new one: 2 → 6.",
  ]);
  expect(project.spans()).toEqual(["1:1-1", "2:1-1", "5:9-9", "6:9-9"]);
  project.import([row(3, 2)], "replace");
  expect(project.spans()).toEqual(["2:3-3"]);
});

test("a project's only label is class 1; among several, each has MOT's class or a spare one", () => {
  expect(classes(labelled("car"))).toEqual(["car 1"]);
  expect(classes(labelled("dog", "car", "person", "reflection"))).toEqual([
    "dog 4",
    "car 3",
    "person 1",
    "reflection 12 ignored",
  ]);
});

test("visibility that nobody set comes from nearer boxes and the picture's edge", () => {
  const box = (x: number, y: number) => found(1, 1, () => ({ x, y, width: 100, height: 100 }));
  const project = new MemoryProject().run([box(100, 100), box(150, 150), box(175, 125), box(-25, 300)]);
  // The first loses a quarter to the second, and to the third only the strip that the second leaves.
  expect(project.rows().map(({ visibility }) => visibility)).toEqual([0.688, 1, 0.438, 0.75]);
});
