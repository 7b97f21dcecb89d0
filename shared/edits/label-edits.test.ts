import { expect, test } from "vitest";
import { fromFrame } from "../range.ts";
import { at, found, MemoryProject, row } from "./testing/memory-project.ts";

const colour = { name: "colour", type: "text", choices: [], changesOverTime: false } as const;
const pose = { ...colour, name: "pose", changesOverTime: true };

function described() {
  const project = new MemoryProject();
  project.import([row(1, 1), row(2, 1), row(3, 1)]);
  const [{ key, name }] = project.all("label");
  const define = (...attributes) => project.edit({ type: "saveLabel", key, name, attributes });
  define(colour, pose);
  const tracks = [project.key(1)];
  project.edit({ type: "setAttribute", tracks, name: "colour", value: "7" });
  project.edit({ type: "setAttribute", tracks, name: "pose", value: "sits", range: fromFrame(1) });
  project.edit({ type: "setAttribute", tracks, name: "pose", value: "walks", range: fromFrame(3) });
  return { project, define, track: () => project.get("track", tracks[0]) };
}

test("values follow their attribute to a new name, even one that another gives up", () => {
  const { define, track } = described();
  define({ ...colour, name: "pose", was: "colour" }, { ...pose, name: "gait", was: "pose" });
  expect(track().attributes).toEqual([{ name: "pose", value: "7" }]);
  expect(track().states.map(({ name, value, first }) => [name, value, first])).toEqual([
    ["gait", "sits", 1],
    ["gait", "walks", 3],
  ]);
});

test("values take their attribute's new kind, and go when it does", () => {
  const { define, track } = described();
  define({ ...colour, type: "number", changesOverTime: true });
  expect(track()).toMatchObject({ attributes: [], states: [{ name: "colour", value: 7, first: 1 }] });
  define(colour);
  expect(track()).toMatchObject({ attributes: [{ name: "colour", value: "7" }], states: [] });
});

test("a change of kind that would lose a value is refused", () => {
  const { project, define } = described();
  expect(() => define(colour, { ...pose, changesOverTime: false })).toThrow("track 1 changes over time");
  expect(() => define(colour, { ...pose, type: "number" })).toThrow("“sits” as its pose");
  project.edit({ type: "lock", tracks: [project.key(1)], on: true });
  expect(() => define(colour)).toThrow("locked");
});

test("a label that a track passes to midway is kept, and can be renamed", () => {
  const project = new MemoryProject();
  const named = (frame, label) => row(frame, 1, { label, motClass: null });
  project.import([named(1, "pupa"), named(2, "moth")]);
  const { key } = project.all("label").find(({ name }) => name === "moth");
  expect(() => project.edit({ type: "remove", kind: "label", key })).toThrow("1 track");
  project.edit({ type: "saveLabel", key, name: "adult" });
  expect(project.rows().map(({ label }) => label)).toEqual(["pupa", "adult"]);
});

test("a run after a label was renamed replaces its tracks, and makes no second label", () => {
  const project = new MemoryProject();
  const run = () => project.run([found(1, 50, () => at(10))], undefined, ["person"]);
  run();
  project.edit({ type: "saveLabel", key: project.all("label")[0].key, name: "walker" });
  run();
  expect([project.all("track").length, project.all("label").map(({ name }) => name)]).toEqual([
    1,
    ["walker"],
  ]);
});
