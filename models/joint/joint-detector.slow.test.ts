import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder, testWithData } from "../../build/testing/test-data.ts";
import { deadLeaves } from "../graph/dead-leaves.ts";
import { createModelStore } from "../model-store.ts";
import { openDetector } from "../open-detector.ts";
import { writeSeededCheckpoint } from "../testing/seeded-weights.ts";

const SIZE = { width: 640, height: 480 };

testWithData("the fast preset keeps the latest video's graph, which then needs no checkpoint", async () => {
  const folder = scratchFolder();
  const [path, cacheFolder] = [join(folder, "weights.pth"), join(folder, "cache")];
  await writeSeededCheckpoint("fairmot-dla34", path);
  const { model } = await createModelStore(join(folder, "models")).resolve(path);
  async function detectIn(seed: number) {
    const info = { ...SIZE, frames: 1, fps: 30, pixelAspect: 1 };
    const video = { info, read: () => Promise.resolve(deadLeaves(SIZE, seed)) };
    const detector = await openDetector({
      model,
      video,
      device: "cpu",
      preset: "fast",
      cacheFolder,
      onNote() {},
    });
    return { key: detector.cacheKey, found: await detector.detect(1).finally(() => detector.close()) };
  }

  const [first, second] = [await detectIn(2), await detectIn(3)];
  expect(second.found[0]!.embedding).toHaveLength(128);
  expect(second.key).not.toBe(first.key);
  expect(readdirSync(cacheFolder).filter((file) => file.includes("int8"))).toEqual([`${second.key}.onnx`]);
  rmSync(path);
  expect(await detectIn(3)).toEqual(second);
});
