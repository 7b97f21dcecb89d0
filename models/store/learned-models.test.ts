import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import { encodeLearned } from "../learning/learned-file.ts";
import { createModelStore } from "../model-store.ts";

function tinyGraph(): Graph {
  const graph = new Graph();
  graph.outputs.set("heat", graph.input({ name: "pixels", type: "float32", shape: [1] }, 1).name);
  return graph;
}

function lesson(name: string, taughtBy: string, ...labels: string[]) {
  const file = encodeLearned(tinyGraph(), {
    architecture: "fairmot",
    labels,
    pixels: 1e5,
    ranges: new Map(),
  });
  return { name, taughtBy, labels, file };
}

test("answers to its name, and is replaced by its own project but kept from another", async () => {
  const store = createModelStore(scratchFolder());
  const learned = async () =>
    (await store.list())
      .filter((model) => model.learned)
      .map(({ id, classes }) => `${id}: ${classes.join()}`);
  await store.saveLearned(lesson("Reef Fish", "a", "cod"));
  await store.saveLearned(lesson("Reef Fish", "a", "cod", "eel"));
  expect(await learned()).toEqual(["reef-fish: cod,eel"]);
  expect((await store.saveLearned(lesson("Reef Fish", "b", "ray"))).movedTo).toBe("reef-fish-2");
  expect((await learned()).sort()).toEqual(["reef-fish-2: cod,eel", "reef-fish: ray"]);
  expect((await store.resolve("Reef Fish")).model.classes).toEqual(["ray"]);
  await store.remove("Reef Fish");
  expect(await learned()).toEqual(["reef-fish-2: cod,eel"]);
});

test("adding its own saved file leaves its name and its project", async () => {
  const [store, path] = [createModelStore(scratchFolder()), join(scratchFolder(), "copy.onnx")];
  await store.saveLearned(lesson("Reef Fish", "a", "cod"));
  writeFileSync(path, await store.readLearned("Reef Fish"));
  expect(await store.add(path)).toMatchObject({ id: "reef-fish", title: "Reef Fish" });
  expect((await store.saveLearned(lesson("Reef Fish", "a", "eel"))).movedTo).toBeUndefined();
});

test("cannot take a stock model's name, and the trunk is no detector", async () => {
  const store = createModelStore(scratchFolder());
  await expect(store.learnedId("DETR")).rejects.toThrow("belongs to the model DETR ResNet-50");
  await expect(store.resolve("resnet18")).rejects.toThrow("knows no objects yet");
});

test("its file carries its labels to a colleague, and a later version's is refused", async () => {
  const [mine, theirs] = [createModelStore(scratchFolder()), createModelStore(scratchFolder())];
  await mine.saveLearned(lesson("cells", "a", 'HeLa, "round"', "細胞"));
  const path = join(scratchFolder(), "gift.onnx");
  writeFileSync(path, await mine.readLearned("cells"));
  expect(await theirs.add(path)).toMatchObject({
    id: "gift",
    learned: true,
    classes: ['HeLa, "round"', "細胞"],
  });
  writeFileSync(path, encodeOnnx(tinyGraph(), { trackbench: '{"version":2}' }));
  await expect(theirs.add(path)).rejects.toThrow("Update Trackbench");
});
