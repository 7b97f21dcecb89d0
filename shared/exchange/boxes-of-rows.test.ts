import { expect, test } from "vitest";
import { at, frames, MemoryProject, row } from "../edits/testing/memory-project.ts";
import type { Row } from "../formats/row.ts";
import { keyframesOf } from "../project/track-facts.ts";

function imported(fields: (frame: number) => Partial<Row>) {
  const project = new MemoryProject();
  project.import(frames(1, 9).map((frame) => row(frame, 1, { ...at(10 * frame), ...fields(frame) })));
  return project;
}

test("a file's keyframes stay keyframes, so that moving one moves the boxes between", () => {
  const project = imported((frame) => ({ keyframe: frame % 4 === 1 }));
  expect(keyframesOf(project.track(1))).toEqual([1, 5, 9]);
  project.edit({ type: "setBox", track: project.key(1), frame: 5, box: at(90) });
  expect(project.box(1, 3)).toMatchObject({ x: 50, source: "interpolated" });
});

test.each([undefined, true])(
  "a dense file gives imported boxes and no keyframes (keyframe: %s)",
  (keyframe) => {
    const project = imported(() => ({ keyframe }));
    expect(keyframesOf(project.track(1))).toEqual([]);
    expect(project.box(1, 3)!.source).toBe("imported");
  },
);

test("a box between keyframes that is off their line, or has a flag of its own, comes out as it went in", () => {
  const odd: Record<number, Partial<Row>> = { 3: { x: 30.5 }, 7: { occluded: true } };
  const rows = imported((frame) => ({ keyframe: frame % 4 === 1, ...odd[frame] })).rows();
  expect(rows.map(({ x }) => x)).toEqual([10, 20, 30.5, 40, 50, 60, 70, 80, 90]);
  expect(rows.filter(({ occluded }) => occluded).map(({ frame }) => frame)).toEqual([7]);
  expect(rows.filter(({ keyframe }) => keyframe === false)).toEqual([]);
});

test("a label and attributes that change along a track come out as they went in", () => {
  const fields = (frame: number) => ({
    label: frame < 5 ? "cod" : "hake",
    attributes: frame === 3 ? undefined : [{ name: "depth", value: frame >> 1 }],
  });
  const rows = imported((frame) => ({ ...fields(frame), motClass: null })).rows();
  expect(rows.map(({ label, attributes }) => ({ label, attributes }))).toEqual(frames(1, 9).map(fields));
});
