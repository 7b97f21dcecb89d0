import { expect, test } from "vitest";
import type { LinkedTrack } from "../detection.ts";
import type { Region } from "../project/records.ts";
import { UNCONSTRAINED, type Constraints } from "./constraints.ts";
import { link } from "./link.ts";
import { detect, VIDEO, type Path } from "./testing/scenes.ts";

const linkUnder = (paths: Path[], last: number, constraints: Partial<Constraints>, stride = 1) =>
  link(detect(paths, last, { stride }), VIDEO, { first: 1, last }, { ...UNCONSTRAINED, ...constraints });
const spans = (tracks: LinkedTrack[]) => tracks.map(({ boxes }) => [boxes[0]!.frame, boxes.at(-1)!.frame]);
const anchor = (path: Path, frame: number) => ({ width: 40, height: 80, ...path(frame)!, frame });
const said = (kind: "same" | "different", a: Path, from: number, b: Path, to = from + 1) => ({
  kind,
  anchors: [anchor(a, from), anchor(b, to)],
});
const during =
  (path: Path, ...ranges: [number, number][]): Path =>
  (frame) =>
    ranges.some(([first, last]) => frame >= first && frame <= last) ? path(frame) : null;

const east: Path = (frame) => ({ x: 200 + 2 * frame, y: 200 });
const west: Path = (frame) => ({ x: 500 - 2 * frame, y: 230 });
const endsEast = (tracks: LinkedTrack[]) => tracks.map(({ boxes }) => boxes.at(-1)!.x > 400);
const swap = [
  said("different", east, 77, east),
  said("same", east, 77, west),
  said("different", west, 77, west),
  said("same", west, 77, east),
];

test.each([1, 5])("a swap holds, with a look at one frame in %d", (stride) => {
  expect(endsEast(linkUnder([east, west], 150, {}, stride))).toEqual([true, false]);
  expect(endsEast(linkUnder([east, west], 150, { decisions: swap }, stride))).toEqual([false, true]);
});

test("the newer of two contrary decisions holds", () => {
  const back = [
    said("different", east, 77, west),
    said("same", east, 77, east),
    said("same", west, 77, west),
  ];
  expect(endsEast(linkUnder([east, west], 150, { decisions: [...swap, ...back] }))).toEqual([true, false]);
});

test("a split holds, and is not got round by dropping a box", () => {
  expect(spans(linkUnder([east], 150, { decisions: [said("different", east, 60, east)] }))).toEqual([
    [1, 60],
    [61, 150],
  ]);
});

test("places far apart that are said to differ end up in different tracks", () => {
  const tracks = linkUnder([east], 380, { decisions: [said("different", east, 20, east, 360)] });
  expect(
    tracks.map(({ boxes }) => [20, 360].filter((at) => boxes.some(({ frame }) => frame === at))),
  ).toEqual([[20], [360]]);
});

test("a merge holds across a long absence, which stays empty", () => {
  const tracks = linkUnder([during(east, [1, 30], [201, 240])], 240, {
    decisions: [said("same", east, 30, east, 201)],
  });
  expect(tracks.map(({ boxes }) => boxes.length)).toEqual([70]);
});

test("a decision about a place where nothing was found changes nothing", () => {
  const nowhere: Path = () => ({ x: 900, y: 500 });
  const decisions = [said("same", east, 30, nowhere), said("different", nowhere, 900, nowhere)];
  expect(linkUnder([east], 90, { decisions })).toEqual(linkUnder([east], 90, {}));
});

test("a deleted track does not come back", () => {
  const decisions = [{ kind: "not-object" as const, anchors: [anchor(west, 1), anchor(west, 50)] }];
  expect(linkUnder([east, west], 50, { decisions }).map(({ boxes }) => boxes[0]!.x < 300)).toEqual([true]);
});

test("an ignored region hides what is in it, and whoever passes through keeps their identity", () => {
  const points = [300, 700, 700, 300].map((x, corner) => ({ x, y: corner < 2 ? 0 : 600 }));
  const regions: Region[] = [{ key: 1, video: 1, kind: "ignore", points }];
  const tracks = linkUnder([east, () => ({ x: 500, y: 400 })], 300, { regions });
  expect(spans(tracks)).toEqual([[1, 300]]);
  expect(tracks[0]!.boxes.filter(({ x }) => x > 282 && x < 678)).toEqual([]);
});

const at =
  (x: number, score = 0.9): Path =>
  () => ({ x, y: 200, score });

test("a count brings back those who were away, each where it had left", () => {
  const paths = [during(at(100), [1, 60], [421, 480]), during(at(800), [1, 90], [391, 480])];
  expect(linkUnder(paths, 480, {})).toHaveLength(4);
  const tracks = linkUnder(paths, 480, { count: 2 });
  expect(tracks.map(({ boxes }) => [boxes.length, Math.round(boxes.at(-1)!.x / 100)])).toEqual([
    [180, 8],
    [120, 1],
  ]);
});

test("a count drops a brief extra, unless it is plainly wrong", () => {
  const two = [at(100), at(400)];
  expect(linkUnder([...two, during(at(800, 0.7), [30, 60])], 300, { count: 2 })).toHaveLength(2);
  expect(linkUnder([...two, at(800)], 300, { count: 2 })).toHaveLength(3);
});

test("a count does not undo a split", () => {
  const decisions = [said("different", east, 60, east)];
  expect(linkUnder([east], 150, { decisions, count: 1 })).toHaveLength(2);
});

test("a count holds over hundreds of returns", () => {
  const visitor =
    (x: number): Path =>
    (frame) =>
      (frame + x) % 200 < 40 ? { x, y: 200 } : null;
  const tracks = linkUnder([visitor(100), visitor(800)], 24_000, { count: 2 }, 10);
  expect(tracks.map(({ boxes }) => new Set(boxes.map(({ x }) => x > 500)).size)).toEqual([1, 1]);
});
