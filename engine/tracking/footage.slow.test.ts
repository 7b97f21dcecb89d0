import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import type { Preset } from "../../shared/model-info.ts";
import { modelStore } from "../model-store.ts";
import { inProcessHost } from "../testing/in-process-host.ts";
import { openVideo } from "../video/open-video.ts";
import { serve } from "./inference-worker.ts";
import { runTracking } from "./inference.ts";
import { scoreTracks } from "./testing/score-tracks.ts";

beforeEach(() => void vi.stubEnv("TRACKBENCH_HOME", scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

const CARS = testData("data/mot/KITTI-0001");
const clip = (name: string) => testData("data/mot", name, "video.mp4");

async function track(video: string, classes: string[], preset: Preset, cache = false) {
  const { model } = await (await modelStore()).resolve(testData("models/yolox_nano.onnx"));
  const opened = await openVideo(video);
  await opened.indexed.finally(opened.close);
  const range = { first: 1, last: opened.info.frames };
  const request = { video, model, info: opened.info, range, classes, preset, device: "cpu", cache } as const;
  const listeners = { onProgress() {}, onDevice() {}, onNote: expect.unreachable };
  return (await runTracking(inProcessHost(serve), request, listeners, new AbortController().signal)).tracks;
}

/** The first seconds of each clip, one after another. */
function spliced(names: string[], seconds: number, fps: number): string {
  const out = join(scratchFolder(), "spliced.mp4");
  const parts = names.map(
    (_, index) => `[${index}]trim=0:${seconds},fps=${fps},scale=640:480,setsar=1[v${index}];`,
  );
  const filter = `${parts.join("")}${names.map((_, index) => `[v${index}]`).join("")}concat=${names.length}`;
  const inputs = names.flatMap((name) => ["-i", clip(name)]);
  execFileSync("ffmpeg", [
    "-v",
    "error",
    ...inputs,
    "-filter_complex",
    filter,
    "-preset",
    "ultrafast",
    "-r",
    `${fps}`,
    out,
  ]);
  return out;
}

testWithData("cars are tracked, and far better with tiles", async () => {
  const scoreOf = async (preset: Preset) =>
    (await scoreTracks(await track(clip("KITTI-0001"), ["car", "truck"], preset), CARS)).HOTA;
  const [fast, balanced, best] = [await scoreOf("fast"), await scoreOf("balanced"), await scoreOf("best")];
  expect(fast).toBeGreaterThan(0.3);
  expect(Math.min(balanced, best)).toBeGreaterThan(fast + 0.08);
});

testWithData("people and cars keep their classes, and the cache gives the same tracks", async () => {
  const video = spliced(["MOT17-13"], 3, 25);
  const run = (cache: boolean) => track(video, ["person", "car"], "balanced", cache);
  const tracks = await run(false);
  expect(new Set(tracks.map(({ label }) => label))).toEqual(new Set(["person", "car"]));
  expect([await run(true), await run(true)]).toEqual([tracks, tracks]);
});

for (const fps of [7, 60])
  testWithData(`at ${fps} frames a second, people are followed up to a cut and not across it`, async () => {
    const tracks = await track(spliced(["TUD-Stadtmitte", "MOT17-13"], 2, fps), ["person"], "fast");
    const spans = tracks.map(({ boxes }) => [boxes[0]!.frame, boxes.at(-1)!.frame] as const);
    expect(spans.filter(([first, last]) => first === 1 && last > 1.7 * fps).length).toBeGreaterThanOrEqual(3);
    expect(spans.filter(([first]) => first > 2 * fps).length).toBeGreaterThan(0);
    expect(spans.filter(([first, last]) => first <= 2 * fps && last > 2 * fps)).toEqual([]);
  });
