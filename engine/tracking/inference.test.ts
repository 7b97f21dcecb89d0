import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { MOTION, type ResolvedModel } from "../../models/catalogue.ts";
import type { Detector } from "../../models/detector.ts";
import { openDetector } from "../../models/open-detector.ts";
import { findDevice as searchForDevice } from "../../models/runtime/device.ts";
import { UserError } from "../../shared/user-error.ts";
import { homePath } from "../home.ts";
import { writeSample } from "../sample/write-sample.ts";
import { inProcessHost } from "../testing/in-process-host.ts";
import { openVideo } from "../video/open-video.ts";
import { makeClip } from "../video/testing/make-clip.ts";
import { serve } from "./inference-worker.ts";
import { findDevice, runTracking, type TrackingListeners, type TrackingRequest } from "./inference.ts";
import { scoreTracks } from "./testing/score-tracks.ts";

vi.mock("../../models/open-detector.ts", { spy: true });
vi.mock("../../models/runtime/device.ts", { spy: true });
beforeEach(() => void vi.stubEnv("TRACKBENCH_HOME", scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

const host = inProcessHost(serve);
const crashWorker = () => host.workers.at(-1)!.close();

async function requestFor(video: string): Promise<TrackingRequest> {
  const opened = await openVideo(video);
  await opened.indexed;
  await opened.close();
  const model = { ...MOTION, network: "motion" } as const;
  const range = { first: 1, last: opened.info.frames };
  return {
    video,
    model,
    info: opened.info,
    range,
    classes: [],
    preset: "balanced",
    device: "cpu",
    cache: false,
  };
}

async function track(
  request: TrackingRequest,
  listeners: Partial<TrackingListeners> = {},
  signal = new AbortController().signal,
) {
  const notes: string[] = [];
  const all = { onProgress() {}, onDevice() {}, onNote: (note: string) => notes.push(note), ...listeners };
  return { ...(await runTracking(host, request, all, signal)), notes };
}

/** The next run finds a standing person and a standing dog, once `before` has let it. Gives the frames asked for. */
function nextDetector(
  before: (frame: number) => unknown = () => {},
  tracker?: Detector["tracker"],
): number[] {
  const asked: number[] = [];
  const detector: Detector = {
    device: { kind: "cpu", name: "CPU" },
    cacheKey: "test",
    framesPerSecond: 5,
    tracker,
    async detect(frame) {
      asked.push(frame);
      await before(frame);
      return ["person", "dog"].map((label, i) => ({
        x: 20 + 60 * i,
        y: 20,
        width: 20,
        height: 40,
        score: 0.9,
        label,
        embedding: Float32Array.of(i, 1 - i),
      }));
    },
    close: () => Promise.resolve(),
  };
  vi.mocked(openDetector).mockResolvedValueOnce(detector);
  return asked;
}

async function clipRequest(): Promise<TrackingRequest> {
  const request = await requestFor(await makeClip("clip.mp4", undefined, Array<number>(60).fill(7)));
  // The file is never opened, since `nextDetector` stands in for its network.
  return { ...request, model: { ...MOTION, network: "onnx" } as ResolvedModel } as TrackingRequest;
}
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

test("the chosen class is tracked through the range, and nothing is left behind", async () => {
  const asked = nextDetector();
  const { tracks, covered } = await track({
    ...(await clipRequest()),
    range: { first: 9, last: 99 },
    classes: ["dog"],
  });
  expect(asked).toEqual([9, 11, 16, 21, 26, 31, 36, 41, 46, 51, 56, 60]);
  expect(covered).toEqual({ first: 9, last: 60 });
  expect(tracks.map(({ label, boxes }) => [label, boxes.length])).toEqual([["dog", 52]]);
  expect(existsSync(homePath("cache"))).toBe(false);
});

test("a stopped run keeps what is done, and the next resumes from the cache with every class", async () => {
  const request = { ...(await clipRequest()), cache: true };
  const stopper = new AbortController();
  nextDetector((frame) => (frame === 31 ? stopper.abort() : pause(5)));
  const stopped = await track({ ...request, classes: ["dog"] }, {}, stopper.signal);
  expect(stopped.covered!.last).toBeLessThan(50);
  expect(stopped.tracks.map(({ boxes }) => boxes.length)).toEqual([stopped.covered!.last]);

  const asked = nextDetector();
  const resumed = await track(request);
  expect(asked[0]).toBeGreaterThan(stopped.covered!.last);
  nextDetector();
  expect(resumed).toEqual(await track({ ...request, cache: false }));
});

test("the online linker sees every frame, and gives the same from the cache", async () => {
  const request = {
    ...(await clipRequest()),
    range: { first: 9, last: 14 },
    linker: "online",
    cache: true,
  } as const;
  const tracker = { threshold: 0.5, trustsFirstFrame: false };
  const asked = nextDetector(undefined, tracker);
  const fresh = await track(request);
  expect(asked).toEqual([9, 10, 11, 12, 13, 14]);
  expect(fresh.tracks.map(({ boxes }) => boxes.map(({ frame }) => frame))).toEqual([
    asked.slice(1),
    asked.slice(1),
  ]);
  const askedAgain = nextDetector(undefined, tracker);
  expect([await track(request), askedAgain]).toEqual([fresh, []]);
});

test("the online linker refuses a model without embeddings", async () => {
  nextDetector();
  await expect(track({ ...(await clipRequest()), linker: "online" })).rejects.toThrow("Motion has none");
});

test("a detector that moves to the CPU midway is reported, and cached under its new key", async () => {
  const request = { ...(await clipRequest()), cache: true };
  const [gpu, cpu] = [
    { kind: "gpu", name: "GPU" },
    { kind: "cpu", name: "CPU" },
  ] as const;
  const failing: Detector = {
    device: gpu,
    cacheKey: "on the GPU",
    framesPerSecond: 5,
    async detect(frame) {
      await pause(5);
      if (frame === 46) Object.assign(failing, { device: cpu, cacheKey: "test" });
      return [];
    },
    close: () => Promise.resolve(),
  };
  vi.mocked(openDetector).mockResolvedValueOnce(failing);
  const onDevice = vi.fn();
  await track(request, { onDevice });
  expect(onDevice.mock.calls).toEqual([[gpu], [cpu]]);
  const asked = nextDetector();
  await track(request);
  expect([asked.includes(36), asked.includes(56)]).toEqual([true, false]);
});

test("stopping while the model loads resolves with nothing", async () => {
  const stopper = new AbortController();
  vi.mocked(openDetector).mockImplementationOnce(() => new Promise(() => stopper.abort()));
  expect(await track(await clipRequest(), {}, stopper.signal)).toEqual({
    tracks: [],
    covered: null,
    notes: [],
  });
});

test("a failure midway keeps what is done and says so, and one at the start rejects", async () => {
  const request = await clipRequest();
  const failFrom = (first: number) =>
    nextDetector((frame) => frame >= first && Promise.reject(new UserError("Unreadable.")));
  failFrom(30);
  const { covered, notes } = await track(request);
  expect([covered, notes]).toEqual([{ first: 1, last: 26 }, ["Unreadable. Tracks up to frame 26 are kept."]]);
  failFrom(1);
  await expect(track(request)).rejects.toThrow("Unreadable.");
});

test("a worker that dies leaves its last early result", async () => {
  nextDetector((frame) => pause(frame === 21 ? 1100 : 20));
  const { tracks, covered, notes } = await track(await clipRequest(), { onTracks: crashWorker });
  expect(covered!.last).toBeLessThan(60);
  expect(tracks.map(({ boxes }) => boxes.length)).toEqual([covered!.last, covered!.last]);
  expect(notes).toEqual([expect.stringMatching(/stopped unexpectedly.*are kept/)]);
});

test("a crash before the device is known is tried again on the CPU", async () => {
  vi.mocked(openDetector).mockImplementationOnce(() => new Promise(crashWorker));
  nextDetector();
  const { covered, notes } = await track({ ...(await clipRequest()), device: "auto" });
  expect([covered, notes]).toEqual([{ first: 1, last: 60 }, [expect.stringContaining("the CPU took over")]]);
  expect(vi.mocked(openDetector).mock.lastCall![0].device).toBe("cpu");
});

test("a detections file is linked without a video", async () => {
  const detections = join(scratchFolder(), "det.txt");
  writeFileSync(detections, [1, 6, 11, 16].map((frame) => `${frame},-1,21,21,20,40,-3.5\n`).join(""));
  const info = { width: 160, height: 96, frames: 20, fps: 25, pixelAspect: 1 };
  const settings = {
    classes: [],
    preset: "balanced",
    device: "cpu",
    cache: false,
  } satisfies Partial<TrackingRequest>;
  const { tracks } = await track({
    ...settings,
    info,
    range: { first: 1, last: 20 },
    video: null,
    detections,
    label: "ant",
  });
  expect(tracks.map(({ label, boxes }) => [label, boxes.length, Math.round(boxes[7]!.x)])).toEqual([
    ["ant", 20, 20],
  ]);
});

test("the device is the one that the worker finds, or the CPU where the search crashes it", async () => {
  const gpu = { kind: "gpu", name: "WebGPU" } as const;
  vi.mocked(searchForDevice)
    .mockResolvedValueOnce(gpu)
    .mockImplementationOnce(() => new Promise(crashWorker));
  expect([await findDevice(host), await findDevice(host)]).toEqual([gpu, { kind: "cpu", name: "CPU" }]);
});

test("motion follows the sample's fish", async () => {
  const folder = scratchFolder();
  const { tracks } = await track(await requestFor((await writeSample(folder)).video));
  expect((await scoreTracks(tracks, folder)).IDF1).toBeGreaterThan(0.75);
});

testWithData("motion follows the zebrafish", async () => {
  const folder = testData("data/mot/zebrafish-larvae-01");
  const { tracks } = await track(await requestFor(join(folder, "video.mp4")));
  expect((await scoreTracks(tracks, folder)).IDF1).toBeGreaterThan(0.9);
});
