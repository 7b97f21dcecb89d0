import { mkdirSync, writeFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { PRESETS } from "../../shared/model-info.ts";
import { homePath } from "../home.ts";
import { expectedTime, rememberTime, type Workload } from "./expected-time.ts";

beforeEach(() => void vi.stubEnv("TRACKBENCH_HOME", scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

const workload: Workload = {
  model: { id: "detr", network: "detr", bytes: 1 },
  video: { width: 1920, height: 1080, frames: 9000, fps: 30, pixelAspect: 1 },
  frames: 900,
  preset: "balanced",
  device: { kind: "cpu", name: "CPU" },
};
const secondsFor = async (change: Partial<Workload>) =>
  (await expectedTime({ ...workload, ...change })).seconds;

test.each(["detr", "onnx", "motion"] as const)(
  "each preset of %s takes longer than the one before",
  async (network) => {
    const model = { id: network, network, bytes: 36e6 };
    const [fast, balanced, best] = await Promise.all(PRESETS.map((preset) => secondsFor({ model, preset })));
    expect([fast! < balanced!, balanced! < best!]).toEqual([true, true]);
  },
);

test("a run sets the pace for its model and device, in proportion to the frames", async () => {
  const gpu = { device: { kind: "gpu", name: "WebGPU" } } as const;
  const [bestBefore, gpuBefore] = [await secondsFor({ preset: "best" }), await secondsFor(gpu)];
  await rememberTime(workload, 5000);
  expect(await expectedTime({ ...workload, frames: 1800 })).toEqual({
    seconds: expect.closeTo(10_000, -1),
    measured: true,
  });
  expect(await secondsFor({ preset: "best" })).toBeGreaterThan(5 * bestBefore);
  expect(await secondsFor(gpu)).toBe(gpuBefore);
});

test("a damaged record leaves the first guess", async () => {
  const guess = await expectedTime(workload);
  mkdirSync(homePath("cache"));
  writeFileSync(homePath("cache", "paces.json"), '[{"setup":"detr CPU","preset":"balanced","ratio":null}]');
  expect(await expectedTime(workload)).toEqual({ ...guess, measured: false });
});
