import { expect, test } from "vitest";
import { fromFrame, oneFrame, upToFrame } from "../range.ts";
import { at, found, MemoryProject } from "./testing/memory-project.ts";

test.each([
  ["its last frame", oneFrame(11), "1:1-10"],
  ["one box", oneFrame(5), "1:1-4,6-11"],
  ["from here on", fromFrame(5), "1:1-4"],
  ["up to here", upToFrame(5), "1:6-11"],
])("deleting %s removes just that, and moves no other box", (_name, range, spans) => {
  const project = new MemoryProject();
  project.edit({ type: "delete", tracks: [project.draw({ 1: 10, 11: 110 })], range });
  expect(project.spans()).toEqual([spans]);
  for (const { frame, x } of project.rows()) expect(x).toBeCloseTo(frame * 10, 9);
});

test("outside lasts until the next keyframe", () => {
  const project = new MemoryProject();
  project.edit({ type: "outside", track: project.draw({ 1: 0, 10: 0, 20: 0 }), frame: 3 });
  expect(project.spans()).toEqual(["1:1-2,10-20"]);
});

test("outside ends an open track there, and a later keyframe does not join up with it", () => {
  const project = new MemoryProject();
  const track = project.draw({ 1: 0 });
  project.edit({ type: "outside", track, frame: 3 });
  expect(project.rows().map(({ frame }) => frame)).toEqual([1, 2]);
  project.edit({ type: "setBox", track, frame: 30, box: at(0) });
  project.edit({ type: "setBox", track, frame: 40, box: at(0) });
  expect(project.spans()).toEqual(["1:1-2,30-40"]);
});

test("an end can be trimmed or drawn out, but not past another", () => {
  const project = new MemoryProject().run([found(10, 50, (frame) => at(frame))]);
  const track = project.key(1);
  project.edit({ type: "moveEnd", track, end: "last", from: 50, to: 40 });
  project.edit({ type: "moveEnd", track, end: "first", from: 10, to: 5 });
  expect([project.spans(), project.box(1, 5).x]).toEqual([["1:5-40"], 10]);
  expect(() => project.edit({ type: "moveEnd", track, end: "first", from: 5, to: 41 })).toThrow(
    "cannot pass",
  );
});

function behindPillar(extent: "whole" | "visible") {
  const project = new MemoryProject().run([
    found(1, 100, (frame) => at(frame * 2)),
    found(1, 100, () => ({ x: 90, y: 0, width: 40, height: 200 })),
  ]);
  project.edit({ type: "saveLabel", key: project.track(1).label, name: "person", extent });
  project.edit({ type: "delete", tracks: [project.key(1)], range: { first: 20, last: 80 } });
  project.edit({ type: "fillGap", track: project.key(1), frame: 30 });
  return project;
}

test("a gap is filled by interpolation", () => {
  const project = behindPillar("whole");
  expect(project.spans()[0]).toBe("1:1-100");
  expect(project.box(1, 50)).toMatchObject({ x: 100, source: "interpolated" });
});

test("a label that boxes only what is visible is not filled where it is hidden", () => {
  expect(behindPillar("visible").spans()[0]).toBe("1:1-40,60-100");
});
