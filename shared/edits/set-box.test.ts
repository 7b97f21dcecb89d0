import { expect, test } from "vitest";
import { ALL_FRAMES } from "../range.ts";
import { at, found, frames, MemoryProject, row, VIDEO } from "./testing/memory-project.ts";

const xs = (project: MemoryProject, list: number[]) =>
  list.map((frame) => Math.round(project.box(1, frame).x * 1e6) / 1e6);
const tracked = (length = 100) => new MemoryProject(length).run([found(1, length, () => at(100))]);

test("keyframes at 1 and 5 give five rows, on a straight line", () => {
  const project = new MemoryProject();
  project.draw({ 1: 0, 5: 40 });
  expect(project.rows().map(({ frame, x }) => [frame, x])).toEqual([
    [1, 0],
    [2, 10],
    [3, 20],
    [4, 30],
    [5, 40],
  ]);
  expect(frames(1, 5).map((frame) => project.box(1, frame).source)).toEqual([
    "drawn",
    "interpolated",
    "interpolated",
    "interpolated",
    "drawn",
  ]);
});

test("one keyframe gives one row, and does not run on", () => {
  const project = new MemoryProject();
  project.draw({ 7: 0 });
  expect(project.rows().map(({ frame }) => frame)).toEqual([7]);
});

test("a correction carries into tracked neighbours, and fades to nothing within half a second", () => {
  const project = tracked();
  project.edit({ type: "setBox", track: project.key(1), frame: 50, box: at(120) });
  expect(xs(project, [40, 45, 49, 50, 51, 55, 59, 60])).toEqual([100, 110, 118, 120, 118, 110, 102, 100]);
  expect([49, 50].map((frame) => project.box(1, frame).source)).toEqual(["tracked", "drawn"]);
});

test("a correction fades the same across the border of two chunks", () => {
  const project = tracked(1000);
  const frame = project.track(1).chunks[1].first;
  project.edit({ type: "setBox", track: project.key(1), frame, box: at(120) });
  expect(xs(project, [frame - 10, frame - 5, frame + 5, frame + 10])).toEqual([100, 110, 110, 100]);
});

test("a correction stops at a drawn box", () => {
  const project = tracked();
  project.edit({ type: "setBox", track: project.key(1), frame: 54, box: at(100) });
  project.edit({ type: "setBox", track: project.key(1), frame: 50, box: at(120) });
  expect(xs(project, [52, 54, 55])).toEqual([110, 100, 100]);
});

test("a correction leaves imported neighbours alone", () => {
  const project = new MemoryProject();
  project.import(frames(1, 20).map((frame) => row(frame, 1)));
  project.edit({ type: "setBox", track: project.key(1), frame: 10, box: at(60) });
  expect(xs(project, [9, 10, 11])).toEqual([50, 60, 50]);
});

test("“this frame only” moves neither tracked nor interpolated neighbours", () => {
  const drawn = new MemoryProject();
  drawn.draw({ 1: 100, 99: 100 });
  for (const project of [tracked(), drawn]) {
    project.edit({ type: "setBox", track: project.key(1), frame: 50, box: at(120), thisFrameOnly: true });
    expect(xs(project, [25, 49, 50, 51, 75])).toEqual([100, 100, 120, 100, 100]);
  }
});

test("interpolated boxes follow a keyframe, and keep their properties", () => {
  const project = new MemoryProject();
  const track = project.draw({ 1: 0, 41: 0 });
  project.edit({
    type: "setProperties",
    tracks: [track],
    range: { first: 11, last: 21 },
    properties: { occluded: true },
  });
  project.edit({ type: "setBox", track, frame: 41, box: at(40) });
  expect(xs(project, [6, 11, 21, 31])).toEqual([5, 10, 20, 30]);
  expect([10, 11, 16, 21, 22].map((frame) => project.box(1, frame).occluded)).toEqual([
    false,
    true,
    true,
    true,
    false,
  ]);
});

test("an edit clears the checked mark where it lands, and nowhere else", () => {
  const project = tracked();
  project.edit({ type: "checkTracks", tracks: [project.key(1)], range: ALL_FRAMES, on: true });
  project.edit({ type: "markFrames", video: VIDEO, kind: "checked", range: ALL_FRAMES, on: true });
  project.edit({ type: "setBox", track: project.key(1), frame: 50, box: at(120) });
  const rest = [
    { first: 1, last: 40 },
    { first: 60, last: 100 },
  ];
  expect([project.track(1).checked, project.all("marks")[0].ranges]).toEqual([rest, rest]);
});

test("a second object, drawn after the first has gone, gets a new ID", () => {
  const project = new MemoryProject();
  project.draw({ 1: 0, 5: 0 });
  project.draw({ 50: 0 });
  expect(project.spans()).toEqual(["1:1-5", "2:50-50"]);
});

test("a track that is first drawn mid-video grows backward too", () => {
  const project = new MemoryProject();
  const track = project.draw({ 50: 50 });
  project.edit({ type: "setBox", track, frame: 10, box: at(10) });
  expect(xs(project, [10, 30, 50])).toEqual([10, 30, 50]);
});
