import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdit } from "../edits/apply-edit.ts";
import { editSchema } from "../edits/edit.ts";
import { at, found, MemoryProject, VIDEO } from "../edits/testing/memory-project.ts";
import { appearanceOf } from "../linking/appearance.ts";
import { invert } from "../project/records.ts";
import { ALL_FRAMES, fromFrame } from "../range.ts";
import { continuationsOf } from "./look-alikes/continuations.ts";
import { answerEdit, IDENTITY_KINDS, isFresh } from "./doubt.ts";
import { Reviewer } from "./reviewer.ts";
import { rowsOf, street, walker } from "./testing/street.ts";
import { finish } from "./work.ts";

const broken = () => street([rowsOf(3, 1, 50, walker(100)), rowsOf(8, 66, 120, walker(100))]);

test("a doubt that is left stays away until its answer is removed or undone", () => {
  const { project, first, kinds, leave } = broken();
  const doubt = first("break");
  leave(doubt);
  expect(kinds()).not.toContain("break");
  expect(project.all("answer")).toMatchObject([
    { kind: "break", frame: 66, accepted: false, author: "tester" },
  ]);
  project.edit({ type: "remove", kind: "answer", key: project.all("answer")[0]!.key });
  expect(first("break").id).toBe(doubt.id);
  leave(doubt);
  project.apply(invert(project.lastPatch.changes));
  expect(first("break").id).toBe(doubt.id);
});

test("an answer outlives a new run with other tracks and slightly other boxes", () => {
  const { project, first, kinds, leave } = street([]);
  project.run([found(1, 50, walker(100)), found(66, 120, walker(100))]);
  leave(first("break"));
  project.run([found(64, 120, walker(103)), found(1, 52, walker(98))]);
  expect(kinds().filter((kind) => IDENTITY_KINDS.includes(kind))).toEqual([]);
});

test("a card whose track has changed is stale, and its answer is refused", () => {
  const { project, first, accept } = broken();
  const doubt = first("break");
  expect(isFresh(doubt, project)).toBe(true);
  project.edit({ type: "swap", tracks: [project.key(3), project.key(8)], range: fromFrame(100) });
  expect(isFresh(doubt, project)).toBe(false);
  expect(() => accept(doubt)).toThrow("have changed");
});

test("locks, checked ranges and regions keep doubts away", () => {
  const points = [[0, 0], [640, 0], [640, 300], [0, 300]].map(([x, y]) => ({ x: x!, y: y! })); // prettier-ignore
  const edits = [
    ({ key }: MemoryProject) => ({ type: "lock", tracks: [key(3)], on: true }),
    ({ key }: MemoryProject) => ({ type: "checkTracks", tracks: [key(8)], range: ALL_FRAMES, on: true }),
    () => ({ type: "markFrames", video: VIDEO, kind: "checked", range: { first: 60, last: 70 }, on: true }),
    () => ({ type: "saveRegion", video: VIDEO, kind: "ignore", points }),
  ];
  for (const editOf of edits) {
    const { project, kinds } = broken();
    expect(kinds()).toContain("break");
    project.edit(editSchema.parse(editOf(project)));
    expect(kinds()).not.toContain("break");
  }
});

test("a split teaches the linker, which asks before it changes anything", () => {
  // Track 1 leaves its walker for another, and the walker goes on as track 2.
  const { project, queue, kinds, accept, leave } = street([
    [...rowsOf(1, 1, 60, walker(100)), ...rowsOf(1, 61, 120, walker(140, -1))],
    rowsOf(2, 64, 120, walker(100)),
  ]);
  expect(kinds()).not.toContain("relink");
  project.edit({ type: "split", track: project.key(1), frame: 61 });
  expect(queue()[0]).toMatchObject({ kind: "relink", title: "The linker would now change 1 thing" });
  expect(project.spans()).toEqual(["1:1-60", "2:64-120", "3:61-120"]);

  leave(queue()[0]!);
  expect(kinds()).not.toContain("relink");
  project.apply(invert(project.lastPatch.changes));
  accept(queue()[0]!);
  expect(project.spans()).toEqual(["1:1-120", "3:61-120"]);
});

test("a split that is accepted from a card does not bring that card's link back", () => {
  const { project, queue, kinds } = street([
    [...rowsOf(1, 1, 60, walker(100)), ...rowsOf(1, 61, 120, walker(140, -1))],
    rowsOf(2, 64, 120, walker(100)),
  ]);
  const doubt = queue().find(({ kind }) => kind === "switch")!;
  project.edit(
    answerEdit(
      doubt,
      doubt.fixes.find(({ title }) => title.startsWith("Split 1"))!,
    ),
  );
  expect(project.spans()).toEqual(["1:1-60", "2:64-120", "3:61-120"]);
  expect(kinds()).not.toContain("relink");
  expect(queue().filter(({ tracks }) => tracks.join() === doubt.tracks.join())).toEqual([]);
});

test("ignored boxes raise nothing", () => {
  const ignored = { ignore: true };
  expect(
    street([rowsOf(3, 1, 50, walker(100), ignored), rowsOf(8, 66, 120, walker(100), ignored)]).queue(),
  ).toEqual([]);
});

test("after a swap of long tracks, only the stretch at the cut is read again, and the queue is as if new", () => {
  const pace = (y: number) => (frame: number) => ({
    ...walker(y)(0),
    x: 300 + 200 * Math.sin(frame / 90 + y),
  });
  const { project, queue } = street(
    [rowsOf(1, 1, 3200, pace(50)), rowsOf(2, 1, 3000, pace(300)), rowsOf(3, 3010, 3200, pace(300))],
    3200,
  );
  queue();
  project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: fromFrame(100) });
  const { read } = project;
  const middle = new Set(
    project
      .track(1)
      .chunks.filter(({ first, last }) => first > 1200 && last < 2400)
      .map(({ key }) => key),
  );
  const touched: number[] = [];
  project.read = (key) => (middle.has(key) && touched.push(key), read(key));
  const again = queue();
  expect([middle.size > 2, touched]).toEqual([true, []]);
  expect(again).toEqual(finish(new Reviewer().queue(project, project.video, 1000)).doubts);
  expect(again.find(({ kind }) => kind === "break")!.tracks).toEqual([project.key(1), project.key(3)]);
});

test("a long video is gone through a part at a time", () => {
  const still = () => walker(100)(60);
  const { project, reviewer } = street(
    [1, 2, 3].flatMap((id) => [rowsOf(id, 800 * id - 200, 800 * id - 180, still)]),
    2400,
  );
  const oneStretch = (left = 1) => finish(reviewer.queue(project, project.video, 9, () => left-- > 0)).looked;
  expect([oneStretch(), oneStretch(), oneStretch()]).toEqual([1 / 3, 2 / 3, 1]);
});

test("a track's continuations leave out those that are there with it, and put the likeliest first", () => {
  const { project, reviewer } = street([
    rowsOf(1, 1, 50, walker(100)),
    rowsOf(2, 60, 120, walker(350, -1)),
    rowsOf(3, 66, 120, walker(100)),
    rowsOf(4, 20, 120, walker(220)),
  ]);
  const { candidates } = finish(continuationsOf(reviewer, project, project.video, project.key(1), 9));
  expect(candidates.map(({ track, side }) => [track, side])).toEqual(
    [3, 2].map((id) => [project.key(id), "after"]),
  );
  project.edit(candidates[0]!.edit);
  expect(project.spans()[0]).toBe("1:1-50,66-120");
});

test("every fix of every doubt can be made, on any tangle of tracks", () => {
  const piece = fc.record({
    first: fc.integer({ min: 1, max: 110 }),
    length: fc.integer({ min: 1, max: 60 }),
    y: fc.integer({ min: 100, max: 130 }),
    way: fc.constantFrom(1, -1, 0),
    bridge: fc.integer({ min: 0, max: 120 }),
    hole: fc.integer({ min: 0, max: 120 }),
  });
  fc.assert(
    fc.property(
      fc.array(piece, { minLength: 2, maxLength: 7 }),
      fc.constantFrom(1, 7, 30, 120),
      fc.boolean(),
      (pieces, fps, named) => {
        const project = new MemoryProject(120, { fps }).run(
          pieces.map(({ first, length, y, way, bridge, hole }) => {
            const { label, boxes } = found(first, Math.min(first + length - 1, 120), walker(y, way));
            const kept = boxes.filter(({ frame }) => frame === first || Math.abs(frame - hole) > 3);
            return {
              label,
              boxes: kept.map((box) => ({ ...box, bridged: Math.abs(box.frame - bridge) < 5 })),
            };
          }),
        );
        if (named) project.edit({ type: "saveRoster", video: VIDEO, names: ["Ada", "Bo"] });
        const reviewer = new Reviewer();
        for (let round = 0; round < 4; round++) {
          const { doubts } = finish(reviewer.queue(project, project.video, 20));
          for (const doubt of doubts)
            for (const fix of [...doubt.fixes, null])
              applyEdit(project, editSchema.parse(answerEdit(doubt, fix)), "");
          if (doubts[0]) project.edit(answerEdit(doubts[0], round % 2 ? null : doubts[0].fixes[0]!));
        }
      },
    ),
    { numRuns: 30 },
  );
}, 60_000);

test("a stretch is examined again for its colours only once they have all come", () => {
  const project = new MemoryProject().run([found(1, 40, () => at(10)), found(50, 100, () => at(10))]);
  const reviewer = new Reviewer();
  const looked = () => finish(reviewer.queue(project, project.video, 9)).looked;
  reviewer.colours.awaited = [{ first: 1, last: 100 }];
  expect(looked()).toBe(1);
  const box = project.box(1, 6);
  reviewer.colours.add(
    box,
    appearanceOf(box, { width: 640, height: 480, data: new Uint8Array(640 * 480 * 4) }, project.video),
  );
  const meanwhile = finish(reviewer.queue(project, project.video, 9));
  expect([meanwhile.looked, meanwhile.doubts[0].kind]).toEqual([0, "break"]);
  reviewer.colours.awaited = [];
  expect(looked()).toBe(1);
});
