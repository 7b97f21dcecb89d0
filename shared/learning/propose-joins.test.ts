import { expect, test } from "vitest";
import { at, found, MemoryProject, VIDEO } from "../edits/testing/memory-project.ts";
import { oneFrame } from "../range.ts";
import { proposeJoins } from "./propose-joins.ts";

/** Two objects, drawn afresh in three frames and then tracked. */
function tracked(from = 1) {
  const project = new MemoryProject();
  for (const frame of [1, 50, 100]) {
    for (const x of [10, 45]) project.draw({ [frame]: x });
    project.edit({ type: "markFrames", video: VIDEO, kind: "complete", range: oneFrame(frame), on: true });
  }
  return project.run([11, 46].map((x) => found(from, 100, () => at(x), project.all("label")[0]!.name)));
}

test("makes one track of each object, and moves no box", () => {
  const project = tracked();
  expect(project.spans()).toHaveLength(6);
  project.edit(proposeJoins(project, VIDEO));
  expect(project.spans()).toEqual(["1:1-100", "2:1-100"]);
  expect([project.box(2, 49).x, project.box(2, 50).x, project.box(2, 50).source]).toEqual([46, 45, "drawn"]);
  expect(proposeJoins(project, VIDEO).joins).toEqual([]);
});

test("bridges a moment that the model missed beside a labelled frame, and no more", () => {
  const joined = (project: MemoryProject) => (project.edit(proposeJoins(project, VIDEO)), project.spans());
  expect(joined(tracked(3))).toEqual(["1:1-100", "2:1-100"]);
  expect(joined(tracked(20))).toEqual(["1:1-1", "2:1-1", "3:20-100", "4:20-100"]);
});

test("leaves a locked track, and what a person has split", () => {
  const locked = tracked();
  locked.edit({ type: "lock", tracks: [locked.key(5), locked.key(6)], on: true });
  expect(proposeJoins(locked, VIDEO).joins.map(({ first }) => first)).toEqual([50, 50]);

  const split = tracked();
  split.edit(proposeJoins(split, VIDEO));
  split.edit({ type: "split", track: split.key(1), frame: 50 });
  expect(proposeJoins(split, VIDEO).joins).toEqual([]);
});
