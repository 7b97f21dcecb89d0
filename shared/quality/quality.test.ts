import { expect, test } from "vitest";
import { at, found, MemoryProject, VIDEO } from "../edits/testing/memory-project.ts";
import { exportFaults } from "./export-faults.ts";
import { errorRate, pickSpot } from "./spot-checks.ts";
import { crowding, tally } from "./tally.ts";

test("the error rate has Wilson's interval, as Newcombe (1998) tabulates it", () => {
  const interval = (wrong: number, checked: number) =>
    Object.values(errorRate(wrong, checked)).map((share) => share.toFixed(4));
  expect(interval(81, 263)).toEqual(["0.2553", "0.3662"]);
  expect(interval(0, 20)).toEqual(["0.0000", "0.1611"]);
  expect(interval(1, 29)).toEqual(["0.0061", "0.1718"]);
});

test("a spot check picks each unchecked frame as often as the next, and none when all are done", () => {
  const done = [
    { first: 5, last: 5 },
    { first: 1, last: 2 },
  ];
  expect([0, 0.25, 0.5, 0.99].map((chance) => pickSpot(7, done, chance))).toEqual([3, 4, 6, 7]);
  expect(pickSpot(2, done, 0.5)).toBeNull();
});

test("a box counts as checked by its track's mark or its frame's, and once where it has both", () => {
  const project = new MemoryProject().run([found(1, 40, () => at(0)), found(31, 100, () => at(90))]);
  project.edit({ type: "checkTracks", tracks: [project.key(1)], range: { first: 1, last: 30 }, on: true });
  expect(tally(project.all("track"), [{ first: 21, last: 50 }])).toEqual({
    tracks: 2,
    checkedTracks: 1,
    boxes: 110,
    checkedBoxes: 60,
    keyframes: 0,
  });
  expect([...crowding(project.all("track"), 100, 10)]).toEqual([1, 1, 1, 2, 1, 1, 1, 1, 1, 1]);
});

test("each kind of fault is reported once, at its first frame", () => {
  const project = new MemoryProject();
  const [sound, stray] = [project.draw({ 1: 0, 9: 630 }), project.draw({ 1: 600, 5: 640, 9: 700 })];
  project.edit({ type: "setBox", track: stray, frame: 3, box: { ...at(5), width: 0.5 } });
  const faults = (key: number, frames: number) =>
    exportFaults(project.get("track", key)!, { ...project.get("video", VIDEO)!, frames }, project.read).map(
      ({ frame, text }) => `${frame} ${text}`,
    );
  expect(faults(sound, 100)).toEqual([]);
  expect(faults(stray, 8)).toEqual([
    "3 has a box less than a pixel across",
    "5 has a box wholly outside the picture",
    "9 goes on past the video's end, where nothing is exported",
  ]);
});
