import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { floats } from "../graph/tensor.ts";
import { constantModel } from "../onnx-detector/testing/constant-detector.ts";
import { openCachedSession } from "./cached-session.ts";
import { CPU } from "./session.ts";

async function countBuilds(path: string): Promise<number> {
  const build = vi.fn(() =>
    Promise.resolve(constantModel([1], [1], { outputs: { output: { shape: [1], values: [7] } } })),
  );
  const session = await openCachedSession<"output">(path, CPU, build);
  expect((await session.run({ images: floats([0]) })).output.data[0]).toBe(7);
  await session.close();
  return build.mock.calls.length;
}

test("builds once, and again if the file is damaged", async () => {
  const folder = scratchFolder();
  const path = join(folder, "model.onnx");
  expect([await countBuilds(path), await countBuilds(path)]).toEqual([1, 0]);
  writeFileSync(path, "damaged");
  expect([await countBuilds(path), await countBuilds(path)]).toEqual([1, 0]);
  expect(readdirSync(folder)).toEqual(["model.onnx"]);
});

test("opening a network clears away those that went unused for a month, and nothing else", async () => {
  const folder = scratchFolder();
  await countBuilds(join(folder, "used.onnx"));
  for (const name of ["unused.onnx", "detections.db"]) writeFileSync(join(folder, name), "");
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 0, 0);
  writeFileSync(join(folder, "recent.onnx"), "");
  await countBuilds(join(folder, "used.onnx"));
  expect(readdirSync(folder)).toEqual(["detections.db", "recent.onnx", "used.onnx"]);
});

test("runs even where nothing can be cached", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  expect(await countBuilds(join(file, "model.onnx"))).toBe(1);
});
