import { describe, expect, test } from "vitest";
import { ALL_FRAMES, fromFrame } from "../range.ts";
import { at, found, frames, MemoryProject, row } from "./testing/memory-project.ts";

const twoTracks = (length = 100) =>
  new MemoryProject(length).run([found(1, length, () => at(10)), found(1, length, () => at(200))]);

describe("swap", () => {
  test("exchanges identities from a frame on, and leaves earlier frames untouched", () => {
    const project = twoTracks();
    const before = project.rows().filter(({ frame }) => frame < 50);
    project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: fromFrame(50) });
    expect(project.rows().filter(({ frame }) => frame < 50)).toEqual(before);
    expect([50, 100].map((frame) => [project.box(1, frame).x, project.box(2, frame).x])).toEqual([
      [200, 10],
      [200, 10],
    ]);
    expect(
      project
        .all("decision")
        .map(({ kind, anchors }) => `${kind} ${anchors.map(({ frame, x }) => `${frame}@${x}`)}`),
    ).toEqual(["different 49@10,50@10", "same 49@10,50@200", "different 49@200,50@200", "same 49@200,50@10"]);
  });

  test("over a range changes only that range", () => {
    const project = twoTracks();
    project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: { first: 20, last: 30 } });
    expect([19, 20, 30, 31].map((frame) => project.box(1, frame).x)).toEqual([10, 200, 200, 10]);
  });

  test("copies only the chunks at the cut, however long the tracks are", () => {
    const project = twoTracks(50_000);
    project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: fromFrame(25_001) });
    expect(project.lastPatch.chunks.size).toBeLessThanOrEqual(4);
  });

  test("moves what changes over time with the boxes, and leaves a track's own attributes with its ID", () => {
    const project = twoTracks();
    const tracks = [project.key(1)];
    project.edit({ type: "setAttribute", tracks, name: "team", value: "red" });
    project.edit({
      type: "setAttribute",
      tracks,
      name: "pose",
      value: "sitting",
      range: { first: 40, last: 60 },
    });
    project.edit({ type: "swap", tracks: [project.key(1), project.key(2)], range: fromFrame(50) });
    expect(project.track(1)).toMatchObject({
      attributes: [{ value: "red" }],
      states: [{ first: 40, last: 49 }],
    });
    expect(project.track(2)).toMatchObject({
      attributes: [],
      states: [{ first: 50, last: 60, value: "sitting" }],
    });
  });
});

describe("split", () => {
  test("leaves the first part its ID, and renumbers nothing", () => {
    const project = new MemoryProject();
    project.import([7, 10].flatMap((id) => frames(1, 10).map((frame) => row(frame, id))));
    project.edit({ type: "split", track: project.key(7), frame: 6 });
    expect(project.spans()).toEqual(["7:1-5", "10:1-10", "11:6-10"]);
  });

  test("between two keyframes moves no box", () => {
    const project = new MemoryProject();
    const track = project.draw({ 1: 0, 11: 100 });
    project.edit({ type: "split", track, frame: 4 });
    expect(project.rows().map(({ x }) => Math.round(x * 1e6) / 1e6)).toEqual(
      frames(0, 10).map((step) => step * 10),
    );
  });

  test("at a track's first frame says why it cannot", () => {
    const project = twoTracks();
    expect(() => project.edit({ type: "split", track: project.key(1), frame: 1 })).toThrow(
      "no box before frame 1",
    );
  });
});

describe("merge", () => {
  test("keeps the earlier track's ID, and leaves the gap empty", () => {
    const project = new MemoryProject().run([found(60, 70, () => at(10)), found(1, 20, () => at(10))]);
    project.edit({ type: "merge", tracks: [project.key(1), project.key(2)] });
    expect(project.spans()).toEqual(["2:1-20,60-70"]);
  });

  test("keeps an ID that a person set, even on the later track", () => {
    const project = new MemoryProject().run([found(1, 20, () => at(10)), found(60, 70, () => at(10))]);
    project.edit({ type: "setId", track: project.key(2), id: 42, range: ALL_FRAMES });
    project.edit({ type: "merge", tracks: [project.key(1), project.key(42)] });
    expect(project.spans()).toEqual(["42:1-20,60-70"]);
  });

  test("prefers a drawn box to a tracked one", () => {
    const project = new MemoryProject().run([found(1, 20, () => at(10))]);
    project.edit({ type: "merge", tracks: [project.key(1), project.draw({ 5: 14 })] });
    expect([4, 5, 6].map((frame) => project.box(1, frame).x)).toEqual([10, 14, 10]);
  });

  test("asks where drawn boxes disagree, and changes nothing until it is answered", () => {
    const project = new MemoryProject();
    const question = project.edit({
      type: "merge",
      tracks: [project.draw({ 1: 0, 5: 0 }), project.draw({ 5: 30, 9: 30 })],
    });
    expect(question.question).toContain("1 frame, first in frame 5");
    expect(project.spans()).toEqual(["1:1-5", "2:5-9"]);
    project.edit(question.choices[1].edit);
    expect(project.spans()).toEqual(["1:1-9"]);
    expect(project.box(1, 5).x).toBe(30);
  });
});

describe("set ID", () => {
  test("takes a free number, for the track or from a frame on", () => {
    const project = twoTracks();
    project.edit({ type: "setId", track: project.key(1), id: 3, range: ALL_FRAMES });
    project.edit({ type: "setId", track: project.key(2), id: 9, range: fromFrame(41) });
    expect(project.spans()).toEqual(["2:1-40", "3:1-100", "9:41-100"]);
  });

  test.each([
    ["Merge into 2", ["2:1-20,30-40"]],
    ["Swap 1 and 2", ["1:30-40", "2:1-20"]],
  ])("offers merge or swap where the number is taken: %s", (title, spans) => {
    const project = new MemoryProject().run([found(1, 20, () => at(10)), found(30, 40, () => at(200))]);
    const { choices } = project.edit({ type: "setId", track: project.key(1), id: 2, range: ALL_FRAMES });
    project.edit(choices.find((choice) => choice.title === title).edit);
    expect(project.spans()).toEqual(spans);
  });
});

test("a lock stops every edit, whichever side of it the track is on", () => {
  const project = twoTracks();
  const [track, other] = [project.key(1), project.key(2)];
  project.edit({ type: "lock", tracks: [track], on: true });
  for (const edit of [
    { type: "setBox", track, frame: 5, box: at(0) },
    { type: "swap", tracks: [other, track], range: fromFrame(5) },
    { type: "split", track, frame: 5 },
    { type: "merge", tracks: [other, track] },
    { type: "setId", track: other, id: 1, range: ALL_FRAMES, ifTaken: "merge" },
    { type: "delete", tracks: [other, track], range: ALL_FRAMES },
    { type: "outside", track, frame: 5 },
    { type: "moveEnd", track, end: "last", from: 100, to: 50 },
    { type: "setProperties", tracks: [track], range: ALL_FRAMES, properties: { ignore: true } },
    { type: "setLabel", tracks: [track], label: project.track(1).label },
  ] as const)
    expect(() => project.edit(edit), edit.type).toThrow("Track 1 is locked");
});
