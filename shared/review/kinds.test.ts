import { expect, test } from "vitest";
import { VIDEO } from "../edits/testing/memory-project.ts";
import { rowsOf, street, walker } from "./testing/street.ts";

test("sound tracks raise nothing notable", () => {
  const { queue } = street([rowsOf(1, 1, 120, walker(100)), rowsOf(2, 1, 120, walker(110, -1))]);
  expect(queue().filter(({ score }) => score > 0.2)).toEqual([]);
});

test("two who exchange IDs as they pass are swapped back at that frame", () => {
  const [right, left] = [walker(100), walker(115, -1)];
  const { project, queue, accept } = street([
    [...rowsOf(7, 1, 62, right), ...rowsOf(7, 63, 120, left)],
    [...rowsOf(12, 1, 62, left), ...rowsOf(12, 63, 120, right)],
  ]);
  expect(queue()[0]).toMatchObject({ kind: "switch", frame: 63 });
  accept(queue()[0]!);
  expect(project.spans()).toEqual(["7:1-120", "12:1-120"]);
  expect([62, 63, 120].map((frame) => project.box(7, frame)!.y)).toEqual([100, 100, 100]);
});

test("a break is merged and its gap filled", () => {
  const { project, queue, accept, idsOf } = street([
    rowsOf(3, 1, 50, walker(100)),
    rowsOf(8, 66, 120, walker(100)),
  ]);
  expect(queue()[0]).toMatchObject({ kind: "break", frame: 66 });
  expect(idsOf(queue()[0]!)).toEqual([3, 8]);
  accept(queue()[0]!);
  expect(project.spans()).toEqual(["3:1-120"]);
});

test("a duplicate is deleted", () => {
  const { project, queue, accept } = street([rowsOf(1, 1, 120, walker(100)), rowsOf(2, 30, 90, walker(102))]);
  const doubt = queue().find(({ kind, frame }) => kind === "duplicate" && frame === 30)!;
  accept(doubt);
  expect(project.spans()).toEqual(["1:1-120"]);
});

test("a brief, faint track is doubted before a long, sure one", () => {
  const blip = () => ({ x: 500, y: 300, width: 60, height: 30 });
  const { first, idsOf } = street([
    rowsOf(1, 1, 120, walker(100), { score: 0.95 }),
    rowsOf(2, 40, 48, blip, { score: 0.35 }),
  ]);
  expect(idsOf(first("false-track"))).toEqual([2]);
});

test("a track's short gaps are filled at one key, but not where a person said that it left", () => {
  const spans = [[1, 30], [34, 70], [75, 120]] as const; // prettier-ignore
  const gappy = () => street(spans.map(([first, last]) => rowsOf(1, first, last, walker(100))));
  const { project, first, accept } = gappy();
  accept(first("missed"));
  expect(project.spans()).toEqual(["1:1-120"]);

  const drawn = street([]);
  const track = drawn.project.draw({ 1: 100, 40: 140, 70: 170, 120: 220 });
  drawn.project.edit({ type: "outside", track, frame: 50 });
  expect(drawn.kinds()).not.toContain("missed");
});

test("a track that ends in the open is left to a person", () => {
  const { first } = street([rowsOf(1, 1, 60, walker(100))]);
  expect(first("missed")).toMatchObject({ frame: 60, fixes: [{ byHand: "follow-forward", steps: [] }] });
});

test.each([1, 8])("a box that is astray for %i frames is put back", (frames) => {
  const astray = (frame: number) => walker(frame >= 50 && frame < 50 + frames ? 150 : 100)(frame);
  const { project, first, accept } = street([rowsOf(1, 1, 120, astray)]);
  accept(first("drift"));
  expect(new Set(project.rows().map(({ y }) => y))).toEqual(new Set([100]));
  expect(project.spans()).toEqual(["1:1-120"]);
});

test("a car among the people is relabelled", () => {
  const car = (y: number) => (frame: number) => ({ ...walker(y)(frame), width: 90, height: 35 });
  const { project, first, accept } = street([
    ...[1, 2, 3].map((id) => rowsOf(id, 1, 120, walker(85 * id - 80), { label: "person" })),
    ...[4, 5, 6, 7].map((id) =>
      rowsOf(id, 1, 120, car(45 * id + 100), { label: id === 7 ? "person" : "car" }),
    ),
  ]);
  accept(first("label"));
  expect(project.track(7).label).toBe(project.track(4).label);
});

test("a track beyond the roster is offered the identity that is absent, and a shortfall is pointed out", () => {
  const { project, queue, accept } = street([
    rowsOf(1, 1, 120, walker(20)),
    rowsOf(2, 1, 30, walker(150)),
    rowsOf(3, 80, 120, walker(350, -1)),
  ]);
  project.edit({ type: "saveRoster", video: VIDEO, names: ["Ada", "Bo"] });
  const counts = queue().filter(({ kind }) => kind === "count");
  expect(counts.map(({ frame, fixes }) => [frame, fixes[0]!.title])).toEqual([
    [80, "Make 3 Bo"],
    [31, "Draw the box of 2"],
  ]);
  accept(counts[0]!);
  expect(project.spans()).toEqual(["1:1-120", "2:1-30,80-120"]);
});

test("frames where following disagreed are one doubt", () => {
  const { project, queue } = street([rowsOf(1, 1, 120, walker(100))]);
  const before = project.track(1);
  project.apply([{ kind: "track", key: before.key, before, after: { ...before, doubts: [40, 41, 42] } }]);
  expect(queue().filter(({ kind }) => kind === "follow")).toMatchObject([{ frame: 40 }]);
});

test.each([59, 60, 61, 62])(
  "two tracks that exchange places outright in frame %i are swapped back there",
  (at) => {
    const [upper, lower] = [walker(100), walker(190)];
    const { first } = street([
      rowsOf(1, 1, 120, (frame) => (frame < at ? upper : lower)(frame)),
      rowsOf(2, 1, 120, (frame) => (frame < at ? lower : upper)(frame)),
    ]);
    expect(first("switch").fixes[0]!.title).toMatch(new RegExp(`^Swap [12] and [12] from frame ${at}$`));
    expect(first("switch").score).toBeGreaterThan(0.4);
  },
);
