import { expect, test } from "vitest";
import { MemoryProject } from "../../shared/edits/testing/memory-project.ts";
import { finishedVideos } from "./finished-runs.ts";

test.each([
  [["person"], ["Person"], "test", true],
  [[], ["car"], "test", true],
  [["person"], [], "test", false],
  [["car"], ["person"], "test", false],
  [[], [], "detr", false],
])("a run for %j, asked again for %j with the model %s, is finished: %s", (had, classes, model, finished) => {
  const project = new MemoryProject().run([], undefined, had);
  expect(finishedVideos(project, { model, classes, preset: "balanced" }).size > 0).toBe(finished);
});
