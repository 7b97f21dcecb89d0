import { expect, test } from "vitest";
import { frames, MemoryProject, row, VIDEO } from "../edits/testing/memory-project.ts";
import { oneFrame, type Range } from "../range.ts";
import { gatherLesson, isKnown } from "./lesson.ts";

function labelled(...extra: ReturnType<typeof row>[]) {
  const project = new MemoryProject();
  project.import([...frames(1, 90).flatMap((frame) => [row(frame, 1), row(frame, 2)]), ...extra]);
  return project;
}

const complete = (project: MemoryProject, ...ranges: Range[]) =>
  ranges.forEach((range) =>
    project.edit({ type: "markFrames", video: VIDEO, kind: "complete", range, on: true }),
  );
const lessonOf = (project: MemoryProject, ...given: number[]) =>
  gatherLesson(project, [project.video], given.length > 0 ? given.map(oneFrame) : undefined);
const square = (x: number, side: number) => [
  { x, y: 0 },
  { x: x + side, y: 0 },
  { x: x + side, y: side },
  { x, y: side },
];

test("only complete frames teach, an empty one included, unless others are named", () => {
  const project = labelled();
  complete(project, oneFrame(10), oneFrame(50), oneFrame(95));
  const summary = ({ frames }: ReturnType<typeof lessonOf>) =>
    frames.map(({ frame, objects }) => [frame, objects.map(({ identity }) => identity)]);
  expect(summary(lessonOf(project))).toEqual([
    [10, [0, 1]],
    [50, [0, 1]],
    [95, []],
  ]);
  expect(summary(lessonOf(project, 7, 3, 7))).toEqual([
    [3, [0, 1]],
    [7, [0, 1]],
  ]);
});

test("says what to do without a complete frame, with too few boxes, or past the end", () => {
  const project = labelled();
  expect(() => lessonOf(project)).toThrow(/No frame is marked complete.*--frames/);
  expect(() => lessonOf(project, 5)).toThrow(/have 2 boxes to learn from, and at least 3.*more frames/);
  expect(() => lessonOf(project, 95)).toThrow(/have 0 boxes/);
  expect(() => lessonOf(project, 5, 101)).toThrow("Frame 101 is past the end of lobby (100 frames).");
});

test("ignored and hidden boxes, and ignored regions, are neither examples nor background", () => {
  const project = labelled(
    row(5, 3, { ignore: true }),
    row(5, 4, { visibility: 0.05 }),
    row(5, 5, { ignore: true, motClass: 3 }),
    row(5, 7),
    row(5, 20),
  );
  project.edit({ type: "saveRegion", video: VIDEO, kind: "ignore", points: square(340, 60) });
  const [frame] = lessonOf(project, 5, 6).frames;
  expect(frame!.objects.map(({ x }) => x)).toEqual([50, 100]);
  const knownAt = (x: number) => isKnown(frame!, { x, y: 20 });
  // The car that MOT does not score is still no person.
  expect([160, 210, 260, 390, 500].map(knownAt)).toEqual([false, false, true, false, true]);
});

test("nothing outside the arena is background", () => {
  const project = labelled();
  project.edit({ type: "saveRegion", video: VIDEO, kind: "arena", points: square(0, 200) });
  const [frame] = lessonOf(project, 5, 6).frames;
  expect([150, 250].map((x) => isKnown(frame!, { x, y: 20 }))).toEqual([true, false]);
});

test("numbers several labels, and names one that is rare", () => {
  const lesson = lessonOf(labelled(row(5, 3, { motClass: 3 })), 5, 6);
  expect(lesson.labels).toEqual(["person", "car"]);
  expect(lesson.frames[0]!.objects.map(({ label }) => label)).toEqual([0, 0, 1]);
  expect(lesson.notes).toEqual(["car has only 1 box. Label more frames that show it."]);
});

test("takes a spread of a long complete range", () => {
  const project = labelled();
  complete(project, { first: 1, last: 100 });
  const { frames, notes } = lessonOf(project);
  expect([frames[0]!.frame, frames.at(-1)!.frame, notes]).toEqual([
    1,
    100,
    ["Used 66 of the 100 frames, evenly spread."],
  ]);
});
