import fc from "fast-check";
import { expect, test } from "vitest";
import { frames, MemoryProject, row } from "../edits/testing/memory-project.ts";
import { exportRows } from "../project/export-rows.ts";
import { sample } from "./selection.ts";

test("any range and step keep just those frames' rows, numbered from 1", () => {
  const project = new MemoryProject(60);
  const present = [...frames(3, 20), 31, ...frames(45, 60)];
  project.import(present.map((frame) => row(frame, 1, { x: frame })));
  const whole = fc.integer({ min: 1, max: 70 });
  fc.assert(
    fc.property(whole, whole, fc.integer({ min: 1, max: 9 }), (first, length, every) => {
      const selection = { range: { first, last: first + length - 1 }, every };
      const kept = frames(1, 60).filter(
        (frame) => frame >= first && frame < first + length && (frame - first) % every === 0,
      );
      const rows = [...exportRows(project, project.video, false, selection)].flatMap((item) => item.rows);
      expect(sample(project.video, selection).frames).toBe(kept.length);
      expect(rows.map(({ frame, x }) => [frame, x])).toEqual(
        kept.map((source, index) => [index + 1, source]).filter(([, source]) => present.includes(source)),
      );
    }),
    { seed: 1 },
  );
});

test("a box is called interpolated only where its keyframes are exported too", () => {
  const project = new MemoryProject();
  project.draw({ 1: 0, 4: 30 });
  const keyframes = (every: number) =>
    [...exportRows(project, project.video, false, { every })].map(({ rows }) => rows[0].keyframe);
  expect(keyframes(1)).toEqual([true, false, false, true]);
  expect(keyframes(2)).toEqual([true, undefined]);
});
