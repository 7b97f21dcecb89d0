import { expect, test } from "vitest";
import type { FollowResult, FollowTask } from "../../following/follow-task.ts";
import { ALL_FRAMES, fromFrame } from "../../range.ts";
import { applyFollow } from "./apply-follow.ts";
import { Draft } from "../draft.ts";
import type { FollowOrder } from "../edit.ts";
import { planFollow } from "./plan-follow.ts";
import { at, found, frames, MemoryProject, row } from "../testing/memory-project.ts";

const orderFor = (project: MemoryProject, frame: number, order: Partial<FollowOrder> = {}): FollowOrder => ({
  tracks: [project.key(1)],
  frame,
  direction: "forward",
  until: "keyframe",
  ...order,
});

/** Each task as "start>last", with a "|" where it ends on a box that it must meet. */
const planned = (project: MemoryProject, frame: number, order?: Partial<FollowOrder>) =>
  planFollow(new Draft(project), orderFor(project, frame, order)).tasks.map(
    ({ start, last, end }) => `${start.frame}>${last}${end ? "|" : ""}`,
  );

/** What a follower would give for an object that stands at x = 12. */
function standing({ start, last, end }: FollowTask): FollowResult {
  const between = frames(Math.min(start.frame, last), Math.max(start.frame, last)).filter(
    (frame) => frame !== start.frame && frame !== end?.frame,
  );
  return { boxes: between.map((frame) => ({ ...at(12), frame, score: 0.8, bridged: false })), doubts: [] };
}

function follow(
  project: MemoryProject,
  frame: number,
  order?: Partial<FollowOrder>,
  follower = standing,
  meanwhile?: () => void,
) {
  const plan = planFollow(new Draft(project), orderFor(project, frame, order));
  meanwhile?.();
  const draft = new Draft(project);
  const followed = applyFollow(draft, plan, plan.tasks.map(follower));
  project.commit(draft.patch());
  return followed;
}

test("following for 300 frames is one command", () => {
  const project = new MemoryProject(1000);
  project.draw({ 10: 10 });
  expect(follow(project, 10, { until: 300 }).boxes).toBe(300);
  expect([project.spans(), project.box(1, 10).source, project.box(1, 11).source]).toEqual([
    ["1:10-310"],
    "drawn",
    "tracked",
  ]);
});

test("an object that is clearest mid-video is followed backward too", () => {
  const project = new MemoryProject();
  project.draw({ 50: 10 });
  expect(planned(project, 50, { direction: "both" })).toEqual(["50>100", "50>1"]);
  follow(project, 50, { direction: "both" });
  expect(project.spans()).toEqual(["1:1-100"]);
});

test("it stops at the next keyframe, or goes from keyframe to keyframe to the end, and changes none", () => {
  const project = new MemoryProject();
  project.draw({ 10: 10, 30: 30, 31: 31, 60: 60 });
  expect(planned(project, 10)).toEqual(["10>30|"]);
  expect(planned(project, 60, { direction: "backward", until: "end" })).toEqual(["60>31|", "30>10|", "10>1"]);
  follow(project, 10, { until: "end" });
  expect([10, 11, 30, 31, 60, 100].map((frame) => project.box(1, frame).x)).toEqual([10, 12, 30, 31, 60, 12]);
});

test("a re-track stays within the track, between its neighbouring keyframes, under the same ID", () => {
  const project = new MemoryProject().run([found(20, 80, () => at(10))]);
  for (const frame of [30, 50]) project.edit({ type: "setBox", track: project.key(1), frame, box: at(10) });
  const order = { direction: "both", until: "ownEnds" } as const;
  expect(planned(project, 50, order)).toEqual(["50>100", "50>30|"]);
  follow(project, 50, order);
  expect([project.spans(), [29, 31, 80].map((frame) => project.box(1, frame).x)]).toEqual([
    ["1:20-80"],
    [10, 12, 12],
  ]);
});

test("it does not pass a swap, a checked stretch, an imported box or a person's “outside”", () => {
  const swapped = new MemoryProject().run([found(1, 100, () => at(10)), found(1, 100, () => at(200))]);
  swapped.edit({ type: "swap", tracks: [swapped.key(1), swapped.key(2)], range: fromFrame(50) });
  expect(planned(swapped, 10, { until: "end" })).toEqual(["10>49|", "50>100"]);

  const checked = new MemoryProject().run([found(1, 100, () => at(10))]);
  checked.edit({ type: "checkTracks", tracks: [checked.key(1)], range: { first: 40, last: 100 }, on: true });
  expect(planned(checked, 10, { until: "end" })).toEqual(["10>40|"]);

  const imported = new MemoryProject();
  imported.import(frames(1, 20).map((frame) => row(frame, 1)));
  expect(planned(imported, 5)).toEqual(["20>100"]);

  const left = new MemoryProject();
  left.edit({ type: "outside", track: left.draw({ 1: 10, 70: 10 }), frame: 30 });
  expect([
    planned(left, 1, { until: "end" }),
    planned(left, 70, { direction: "backward", until: "end" }),
  ]).toEqual([["1>29|"], ["70>31"]]);
});

test("a locked track is refused, and one that is edited during the run is left as it is", () => {
  const project = new MemoryProject();
  const track = project.draw({ 10: 10 });
  follow(project, 10, {}, standing, () => project.edit({ type: "setBox", track, frame: 20, box: at(90) }));
  expect(project.spans()).toEqual(["1:10-20"]);
  project.edit({ type: "lock", tracks: [track], on: true });
  expect(() => planned(project, 20)).toThrow("is locked");
});

test("from inside a gap it fills the gap; a hidden stretch is bridged or left open as the label says", () => {
  for (const [extent, spans] of [
    ["whole", "1:1-100"],
    ["visible", "1:1-44,56-100"],
  ] as const) {
    const project = new MemoryProject().run([found(1, 100, () => at(10))]);
    project.edit({ type: "saveLabel", key: project.track(1).label, name: "person", extent });
    project.edit({ type: "delete", tracks: [project.key(1)], range: { first: 40, last: 60 } });
    expect(planned(project, 50)).toEqual(["39>61|"]);
    follow(project, 50, {}, (task) => ({
      boxes: standing(task).boxes.map((box) => ({ ...box, bridged: Math.abs(box.frame - 50) <= 5 })),
      doubts: [],
    }));
    expect(project.spans()).toEqual([spans]);
  }
});

test("a doubt stays on its frame until a keyframe or a check settles it", () => {
  const project = new MemoryProject();
  const track = project.draw({ 1: 10, 100: 10 });
  follow(project, 1, {}, (task) => ({ ...standing(task), doubts: [30, 70] }));
  project.edit({ type: "setBox", track, frame: 30, box: at(15) });
  expect(project.track(1).doubts).toEqual([70]);
  project.edit({ type: "checkTracks", tracks: [track], range: ALL_FRAMES, on: true });
  expect(project.track(1).doubts).toEqual([]);
});

test("it stops where another track takes the object over, but not for one that it only crosses", () => {
  const project = new MemoryProject();
  project.draw({ 1: 10 });
  project.run([
    found(1, 100, (frame) => at(Math.abs(frame - 30) < 8 ? 12 : 300)),
    found(60, 100, () => at(13)),
  ]);
  expect(follow(project, 1).meetings).toEqual([[project.key(1), project.key(3)]]);
  expect(project.spans()).toEqual(["1:1-59", "2:1-100", "3:60-100"]);
});

test("a re-track offers the merge with a track that takes over just after its end, or while it had strayed", () => {
  const order = { direction: "both", until: "ownEnds" } as const;
  const broken = new MemoryProject().run([found(1, 50, () => at(10)), found(56, 100, () => at(13))]);
  expect(follow(broken, 40, order).meetings).toEqual([[broken.key(1), broken.key(2)]]);
  expect(broken.spans()).toEqual(["1:1-55", "2:56-100"]);

  const strayed = new MemoryProject().run([
    found(1, 80, (frame) => at(frame < 50 ? 10 : 300)),
    found(50, 100, () => at(13)),
  ]);
  expect(follow(strayed, 40, order).meetings).toEqual([[strayed.key(1), strayed.key(2)]]);
  expect([strayed.spans()[0], strayed.box(1, 80).x]).toEqual(["1:1-80", 12]);
});
