import { expect, test } from "vitest";
import type { LinkedTrack } from "../../detection.ts";
import { fromFrame } from "../../range.ts";
import { applyRun } from "./apply-run.ts";
import { Draft } from "../draft.ts";
import { at, found, MemoryProject, VIDEO } from "../testing/memory-project.ts";

/** Re-tracks frames 30 to 70 with a model that finds an object at each of these places. */
function retrack(project: MemoryProject, ...places: ((frame: number) => number)[]) {
  const tracks: LinkedTrack[] = places.map((place) => found(30, 70, (frame) => at(place(frame))));
  const draft = new Draft(project);
  const run = { video: VIDEO, first: 30, last: 70, model: "test", preset: "best", classes: [] };
  applyRun(draft, run, tracks, undefined, true);
  project.commit(draft.patch());
  return project;
}

const xs = (project: MemoryProject, id: number, ...frames: number[]) =>
  frames.map((frame) => project.box(id, frame).x);
const standing = (...places: number[]) =>
  new MemoryProject().run(places.map((x) => found(1, 100, () => at(x))));

test("redoes an edited track's machine boxes, and not its keyframe, its flags or frames outside the range", () => {
  const project = standing(10);
  project.edit({ type: "setBox", track: project.key(1), frame: 50, box: at(11), thisFrameOnly: true });
  project.edit({ type: "checkTracks", tracks: [project.key(1)], range: { first: 60, last: 62 }, on: true });
  retrack(project, () => 13);
  expect(project.spans()).toEqual(["1:1-100"]);
  expect(xs(project, 1, 29, 30, 49, 50, 51, 61, 70, 71)).toEqual([10, 13, 13, 11, 13, 10, 13, 10]);
  expect(project.box(1, 50).source).toBe("drawn");
});

test("brings back an edited track that had strayed between its keyframes", () => {
  const project = new MemoryProject().run([
    found(1, 100, (frame) => at(frame > 40 && frame < 60 ? 300 : 10)),
  ]);
  project.edit({ type: "setBox", track: project.key(1), frame: 35, box: at(10) });
  retrack(
    project,
    () => 300,
    () => 12,
  );
  expect([project.spans(), xs(project, 1, 50)]).toEqual([["1:1-100", "2:30-70"], [12]]);
});

test("keeps a swap, a split and a deletion, though the run would have it otherwise", () => {
  const swapped = standing(10, 200);
  swapped.edit({ type: "swap", tracks: [swapped.key(1), swapped.key(2)], range: fromFrame(50) });
  const decisions = swapped.all("decision");
  retrack(
    swapped,
    () => 12,
    () => 202,
  );
  expect([xs(swapped, 1, 40, 49, 50, 60), xs(swapped, 2, 40, 60)]).toEqual([
    [12, 10, 200, 202],
    [202, 12],
  ]);
  expect([swapped.spans(), swapped.all("decision")]).toEqual([["1:1-100", "2:1-100"], decisions]);

  const split = standing(10);
  split.edit({ type: "split", track: split.key(1), frame: 50 });
  split.edit({ type: "delete", tracks: [split.key(2)], range: { first: 60, last: 65 } });
  expect(retrack(split, () => 12).spans()).toEqual(["1:1-49", "2:50-59,66-100"]);
  expect([xs(split, 1, 40), xs(split, 2, 55, 68)]).toEqual([[12], [12, 12]]);
});

test("leaves a locked track, a track drawn by hand, and an edited one that the run does not find", () => {
  const project = standing(10, 100);
  project.edit({ type: "lock", tracks: [project.key(1)], on: true });
  project.edit({ type: "setBox", track: project.key(2), frame: 50, box: at(101) });
  project.draw({ 1: 200, 100: 200 });
  const before = project.rows();
  expect(
    retrack(
      project,
      () => 12,
      () => 202,
    ).rows(),
  ).toEqual(before);
});

test("fills a gap that is the whole range under the ID on its sides", () => {
  const project = standing(10).run([], { first: 30, last: 70 });
  expect(retrack(project, () => 13).spans()).toEqual(["1:1-100"]);
});

test("gives the ID to the object that meets the track's ends, not to the one that it had strayed onto", () => {
  const project = new MemoryProject().run([
    found(1, 100, (frame) => at(frame > 32 && frame < 68 ? 300 : 10)),
  ]);
  retrack(
    project,
    () => 300,
    () => 12,
  );
  expect([project.spans(), xs(project, 1, 50)]).toEqual([["1:1-100", "2:30-70"], [12]]);
});

test.each([false, true])("keeps each ID whole where the run has two change places (edited: %s)", (edited) => {
  const project = standing(10, 200);
  if (edited) project.edit({ type: "setBox", track: project.key(1), frame: 5, box: at(10) });
  retrack(
    project,
    (frame) => (frame < 50 ? 12 : 202),
    (frame) => (frame < 50 ? 202 : 12),
  );
  expect(project.spans()).toEqual(["1:1-100", "2:1-100"]);
  expect([xs(project, 1, 30, 70), xs(project, 2, 30, 70)]).toEqual([
    [12, 12],
    [202, 202],
  ]);
});
