import { expect, test } from "vitest";
import { at, found, MemoryProject, VIDEO } from "../edits/testing/memory-project.ts";
import { oneFrame } from "../range.ts";
import { suggestFrames } from "./suggest-frames.ts";

function complete(project: MemoryProject, ...frames: number[]) {
  for (const frame of frames)
    project.edit({ type: "markFrames", video: VIDEO, kind: "complete", range: oneFrame(frame), on: true });
  return project;
}
const suggested = (project: MemoryProject) => suggestFrames(project, project.video).map(({ frame }) => frame);

test("the first round is spread out, and counts what is done", () => {
  expect(suggested(new MemoryProject(101))).toEqual([1, 26, 51, 76, 101]);
  expect(suggested(complete(new MemoryProject(101), 3, 50))).toEqual([26, 76, 101]);
  expect(suggested(new MemoryProject(2))).toEqual([1, 2]);
  expect(suggested(complete(new MemoryProject(1), 1))).toEqual([]);
});

test("later rounds go where the model was unsure, once for each such stretch, and else between labelled frames", () => {
  const track = found(1, 401, () => at(10));
  for (const box of track.boxes) {
    box.score = (box.frame >= 30 && box.frame <= 34) || box.frame === 280 ? 0.2 : 1;
    if (box.frame === 130) Object.assign(box, { bridged: true, score: 0.1 });
    if (box.frame === 102) box.score = 0.5;
  }
  const project = complete(new MemoryProject(401).run([track]), 1, 101, 201, 301, 401);
  const frames = suggested(project);
  expect(frames).toEqual([34, 151, 240, 280, 351]);
});
