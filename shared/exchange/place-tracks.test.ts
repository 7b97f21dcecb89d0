import { expect, test } from "vitest";
import { Draft } from "../edits/draft.ts";
import { importRows } from "../edits/import-rows.ts";
import { at, found, frames, MemoryProject, row, VIDEO } from "../edits/testing/memory-project.ts";
import type { Row } from "../formats/row.ts";
import { ALL_FRAMES } from "../range.ts";
import { importProjectVideo } from "./import-project.ts";
import type { Placed, Placing } from "./place-tracks.ts";

/** An object that walks to the right in its own lane. */
const walker = (id: number, lane: number, first: number, last: number, shift = 0): Row[] =>
  frames(first, last).map((frame) => row(frame, id, at(2 * frame + shift, 100 * lane)));

function holding(...rows: Row[][]): MemoryProject {
  const project = new MemoryProject();
  project.import(rows.flat());
  return project;
}

function change(project: MemoryProject, write: (draft: Draft) => Placed): string[] {
  const draft = new Draft(project);
  const { notes } = write(draft);
  project.commit(draft.patch());
  return notes;
}

const add = (project: MemoryProject, rows: Row[][], placing: Omit<Placing, "video">) =>
  change(project, (draft) =>
    importRows(draft, rows.flat(), { video: VIDEO, source: "imported", ...placing }),
  );
const addProject = (project: MemoryProject, other: MemoryProject, placing?: Omit<Placing, "video">) =>
  change(project, (draft) => importProjectVideo(draft, other, VIDEO, { video: VIDEO, ...placing }));

test("joining by ID keeps the project's own box where both have one, and says so", () => {
  const project = holding(walker(7, 0, 1, 10));
  const notes = add(project, [walker(7, 0, 9, 20, 3), walker(8, 1, 1, 5)], { existing: "join" });
  expect(project.spans()).toEqual(["7:1-20", "8:1-5"]);
  expect([project.box(7, 10)!.x, project.box(7, 11)!.x]).toEqual([20, 25]);
  expect(notes.join(" ")).toMatch(/1 track joined by ID: 7\. Both had a box in 2 places/);
});

test("a locked track is neither joined nor replaced", () => {
  const project = holding(walker(7, 0, 1, 10));
  project.edit({ type: "lock", tracks: [project.key(7)], on: true });
  for (const existing of ["join", "stitch", "replace"] as const)
    expect(() => add(project, [walker(7, 0, 9, 20)], { existing })).toThrow("Track 7 is locked");
});

test.each([
  ["share frames", 45],
  ["only meet", 51],
])("two people's ranges that %s are stitched by their boxes, whatever the IDs", (_, from) => {
  const project = holding(walker(1, 0, 1, 50), walker(2, 1, 1, 50), walker(3, 2, 1, 20));
  const theirs = holding(walker(2, 0, from, 100, 1), walker(1, 1, from, 90, 1), walker(3, 3, from, 70));
  const notes = addProject(project, theirs);
  expect(project.spans()).toEqual(["1:1-100", "2:1-90", "3:1-20", `4:${from}-70`]);
  expect([project.box(1, 100)!.y, project.box(2, 90)!.y]).toEqual([0, 100]);
  expect([notes[0], notes.at(-1)]).toEqual([
    "2 tracks joined by overlap: 1 → 2, 2 → 1.",
    "1 track whose ID was taken got a new one: 3 → 4.",
  ]);
});

test("a track that leaves its object midway is not stitched, and pieces that take turns both are", () => {
  const project = holding(walker(1, 0, 1, 100), walker(2, 1, 1, 100));
  const strays = [...walker(5, 0, 1, 50), ...walker(5, 3, 51, 100)];
  add(project, [strays, walker(6, 1, 1, 40), walker(7, 1, 60, 100), walker(8, 1, 30, 39)], {
    existing: "stitch",
  });
  expect(project.spans()).toEqual(["1:1-100", "2:1-100", "5:1-100", "8:30-39"]);
});

test("replacing a range brings in a colleague's swap there, and leaves the rest", () => {
  const tracked = () =>
    new MemoryProject().run([0, 1].map((lane) => found(1, 100, (frame) => at(frame, 100 * lane))));
  const [project, theirs] = [tracked(), tracked()];
  project.edit({ type: "setBox", track: project.key(1), frame: 10, box: at(13, 0), thisFrameOnly: true });
  theirs.edit({ type: "swap", tracks: [theirs.key(1), theirs.key(2)], range: { first: 70, last: 100 } });
  addProject(project, theirs, { existing: "replace", range: { first: 51, last: 100 } });
  expect(project.spans()).toEqual(["1:1-100", "2:1-100"]);
  expect([10, 69, 70].map((frame) => project.box(1, frame))).toMatchObject([
    at(13, 0),
    at(69, 0),
    at(70, 100),
  ]);
});

test("a colleague's keyframes, labels, checks, notes and marks come along, and only once", () => {
  const [project, theirs] = [new MemoryProject(), new MemoryProject()];
  theirs.edit({ type: "saveLabel", name: "fish", extent: "visible" });
  const track = theirs.draw({ 1: 10, 9: 50 });
  theirs.edit({ type: "checkTracks", tracks: [track], range: ALL_FRAMES, on: true });
  theirs.edit({ type: "saveNote", video: VIDEO, frame: 4, track, text: "Fin is torn" });
  theirs.edit({ type: "markFrames", video: VIDEO, kind: "complete", range: { first: 2, last: 3 }, on: true });
  addProject(project, theirs);
  addProject(project, theirs);
  expect(project.rows()).toEqual(theirs.rows());
  expect(project.all("label")).toMatchObject([{ name: "fish", extent: "visible" }]);
  expect(project.all("track")).toMatchObject([{ checked: [{ first: 1, last: 9 }] }]);
  expect(project.all("note")).toMatchObject([
    { text: "Fin is torn", author: "tester", track: project.key(1) },
  ]);
  expect(project.all("marks")).toMatchObject([{ kind: "complete", ranges: [{ first: 2, last: 3 }] }]);
});
