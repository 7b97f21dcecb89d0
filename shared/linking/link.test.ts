import { expect, test } from "vitest";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import { detectionRate, framesToDetect } from "./detection-rate.ts";
import { link } from "./link.ts";
import { detect, VIDEO, type Path } from "./testing/scenes.ts";

const linkAll = (frames: DetectedFrame[], last: number) => link(frames, VIDEO, { first: 1, last });
const spans = (tracks: LinkedTrack[]) => tracks.map(({ boxes }) => [boxes[0]!.frame, boxes.at(-1)!.frame]);
const worstError = ({ boxes }: LinkedTrack, path: Path) =>
  Math.max(...boxes.map(({ frame, x, y }) => Math.hypot(x - path(frame)!.x, y - path(frame)!.y)));
const hidden =
  (path: Path, first: number, last: number): Path =>
  (frame) =>
    frame >= first && frame <= last ? null : path(frame);

const east: Path = (frame) => ({ x: 200 + 2 * frame, y: 200 });
const west: Path = (frame) => ({ x: 500 - 2 * frame, y: 204 });

test("nothing detected gives no tracks", () => {
  expect(linkAll([], 10)).toEqual([]);
  expect(linkAll(detect([], 10), 10)).toEqual([]);
});

test("a range of one frame keeps its confident box", () => {
  expect(spans(linkAll(detect([east], 1), 1))).toEqual([[1, 1]]);
});

test("every fifth frame gives a box on every frame, none of them bridged", () => {
  const tracks = linkAll(detect([east], 150, { stride: 5 }), 150);
  expect(tracks.map(({ boxes }) => boxes.length)).toEqual([150]);
  expect(tracks[0]!.boxes.some(({ bridged }) => bridged)).toBe(false);
  expect(worstError({ label: "", boxes: tracks[0]!.boxes.slice(0, 146) }, east)).toBeLessThan(2);
});

test("boxes are smoother than the detections", () => {
  expect(worstError(linkAll(detect([east], 150, { error: 5 }), 150)[0]!, east)).toBeLessThan(3.5);
});

test("no box lies outside the range", () => {
  expect(spans(link(detect([east], 150, { stride: 5 }), VIDEO, { first: 24, last: 88 }))).toEqual([[24, 88]]);
});

test("two that cross keep their identities, and the hidden one is bridged", () => {
  const tracks = linkAll(detect([east, hidden(west, 55, 95)], 150), 150);
  expect(tracks).toHaveLength(2);
  expect(worstError(tracks[0]!, east)).toBeLessThan(3);
  expect(worstError(tracks[1]!, west)).toBeLessThan(3);
  expect(tracks[1]!.boxes.filter(({ bridged }) => bridged).map(({ frame }) => frame)).toEqual(
    Array.from({ length: 41 }, (_, i) => 55 + i),
  );
});

test("an absence past the longest gap starts a new track", () => {
  expect(spans(linkAll(detect([hidden(east, 31, 200)], 240), 240))).toEqual([
    [1, 30],
    [201, 240],
  ]);
});

test("colour tells that two turned back unseen, where motion says that they crossed", () => {
  const bounce = (x: number, heading: number, appearance: number[]): Path =>
    hidden((frame) => ({ x: x - heading * Math.abs(frame - 75), y: 200, appearance }), 61, 89);
  const red = [60, 150, 150, 60, 150, 150, 60, 150, 150, 60, 150, 150];
  const tracks = linkAll(
    detect(
      [
        bounce(495, 1, red),
        bounce(
          505,
          -1,
          red.map((level) => 120 - level),
        ),
      ],
      150,
    ),
    150,
  );
  expect(tracks.map(({ boxes }) => boxes.at(-1)!.x < 500)).toEqual([true, false]);
});

test("a flash of a box and a lasting faint one are dropped", () => {
  const flash: Path = (frame) => (frame === 40 ? { x: 800, y: 400 } : null);
  expect(linkAll(detect([east, flash, () => ({ x: 50, y: 400, score: 0.2 })], 150), 150)).toHaveLength(1);
});

test("a track takes the class that it mostly had", () => {
  const car: Path = (frame) => ({ ...east(frame)!, label: frame % 7 < 2 ? "truck" : "car" });
  expect(linkAll(detect([car], 90), 90).map(({ label }) => label)).toEqual(["car"]);
});

test("a bag keeps a track of its own inside its owner's box", () => {
  const bag: Path = (frame) => ({ ...east(frame)!, y: 230, width: 30, height: 40, label: "bag", score: 0.6 });
  const tracks = linkAll(detect([east, bag], 90), 90);
  expect(tracks.map(({ label, boxes }) => [label, boxes.length])).toEqual([
    ["person", 90],
    ["bag", 90],
  ]);
});

test.each([7, 15, 30, 60])("two that cross keep their identities at %d frames a second", (fps) => {
  const paths = [east, hidden(west, 55, 95)].map(
    (path): Path =>
      (frame) =>
        path((frame * 30) / fps),
  );
  const range = { first: 1, last: 5 * fps };
  const looked = framesToDetect(range, fps, detectionRate("balanced", fps));
  const frames = detect(paths, range.last).filter(({ frame }) => looked.includes(frame));
  const tracks = link(frames, { ...VIDEO, fps }, range);
  expect(tracks.map(({ boxes }) => [boxes.length, boxes.at(-1)!.x > 400])).toEqual([
    [range.last, true],
    [range.last, false],
  ]);
});

test("a jolt of the camera is read from the boxes", () => {
  const paths = [0, 1, 2, 3, 4].map((i): Path => (frame) => ({
    x: 100 + 130 * i + (frame > 45 ? 70 : 0),
    y: 100 + 40 * i,
  }));
  const tracks = linkAll(detect(paths, 90), 90);
  expect(tracks.map((track, i) => worstError(track, paths[i]!) < 3)).toEqual([true, true, true, true, true]);
});

test("a pan that the pictures showed carries a lone object", () => {
  const path: Path = (frame) => ({ x: frame > 45 ? 600 : 300, y: 200 });
  const frames = detect([path], 90).map((look) => ({
    ...look,
    shift: { x: look.frame === 46 ? 300 : 0, y: 0 },
  }));
  expect(spans(linkAll(frames, 90))).toEqual([[1, 90]]);
});

test("no track crosses a cut", () => {
  const frames = detect([east], 90).map((look) => ({ ...look, cut: look.frame === 46 }));
  expect(spans(linkAll(frames, 90))).toEqual([
    [1, 45],
    [46, 90],
  ]);
});

test("objects that dart further than their length stay whole", () => {
  const darter =
    (y: number, period: number): Path =>
    (frame) => ({ x: 100 + 110 * Math.floor(frame / period), y });
  const paths = [darter(100, 23), darter(400, 29)];
  const tracks = linkAll(detect(paths, 150), 150);
  expect(tracks.map((track, i) => worstError(track, paths[i]!) < 2)).toEqual([true, true]);
});

test("darts are followed though the detector often misses an object at rest", () => {
  const darter =
    (y: number, period: number): Path =>
    (frame) =>
      frame % period === 5 || frame % period === 12 ? null : { x: 100 + 110 * Math.floor(frame / period), y };
  expect(linkAll(detect([darter(100, 23), darter(400, 29)], 170), 170)).toHaveLength(2);
});

test("a dart is followed past a weak box where it began, and through a change of looks", () => {
  const darter =
    (y: number, period: number): Path =>
    (frame) => {
      const darts = Math.floor(frame / period);
      return {
        x: 100 + 110 * darts,
        y,
        appearance: Array<number>(12).fill(y / 4 + 14 * (darts % 2) + ((5 * frame) % 11)),
      };
    };
  const paths = [darter(100, 23), darter(400, 29)];
  const blur: Path = (frame) => (frame === 69 ? { ...paths[0]!(68)!, score: 0.15 } : null);
  expect(spans(linkAll(detect([...paths, blur], 150), 150))).toEqual([
    [1, 150],
    [1, 150],
  ]);
});

test.each([
  ["across", 1, 0],
  ["down", 0, 1],
])("traffic that moves %s by five sizes a second is followed at six looks a second", (_, across, down) => {
  const video = { width: 1500, height: 1500, fps: 30 };
  const paths = [0, 1, 2, 3].map((i): Path => (frame) => {
    const along = 10 * (frame - 40 * i);
    return along < 0 || along > 1300
      ? null
      : {
          x: 50 + across * along + down * 200 * i,
          y: 50 + down * along + across * 200 * i,
          width: 60,
          height: 60,
        };
  });
  const tracks = link(detect(paths, 260, { stride: 5 }), video, { first: 1, last: 260 });
  expect(tracks.map(({ boxes }) => boxes.length > 120)).toEqual([true, true, true, true]);
});

test("a time-lapse, with looks further apart than the longest gap, is linked", () => {
  const tracks = link(detect([east], 20), { ...VIDEO, fps: 0.1 }, { first: 1, last: 20 });
  expect(spans(tracks)).toEqual([[1, 20]]);
});

test("the input is left as it was, and gives the same tracks again", () => {
  const frames = detect([east, west], 150, { error: 4 });
  const copy = structuredClone(frames);
  expect(linkAll(frames, 150)).toEqual(linkAll(frames, 150));
  expect(frames).toEqual(copy);
});

test("the frames to detect are the range's ends and a grid that ranges share", () => {
  expect(framesToDetect({ first: 3, last: 18 }, 30, 6)).toEqual([3, 6, 11, 16, 18]);
  expect(framesToDetect({ first: 1, last: 3 }, 2, 6)).toEqual([1, 2, 3]);
});
