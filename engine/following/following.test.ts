import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import type { ResolvedModel } from "../../models/catalogue.ts";
import { openFollower } from "../../models/open-follower.ts";
import type { FollowTask } from "../../shared/following/follow-task.ts";
import { anchorAt, boxAt, scripted } from "../../shared/following/testing/scripted.ts";
import { inProcessHost } from "../testing/in-process-host.ts";
import { makeClip } from "../video/testing/make-clip.ts";
import { serve } from "./follow-worker.ts";
import { createFollowing, type FollowListeners } from "./following.ts";

vi.mock("../../models/open-follower.ts");
beforeEach(() => void vi.stubEnv("TRACKBENCH_HOME", scratchFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const TASK: FollowTask = { object: 1, start: anchorAt(1, 1), last: 60, memories: [] };

async function setUp() {
  const model = { steps: 0, closed: 0 };
  vi.mocked(openFollower)
    .mockReset()
    .mockResolvedValue({
      device: { kind: "cpu", name: "CPU" },
      begin: scripted((frame) => (model.steps++, boxAt(frame))),
      close: () => Promise.resolve(void model.closed++),
    });
  const host = inProcessHost(serve);
  const following = createFollowing(host);
  onTestFinished(() => following.close());
  const video = await makeClip("clip.mp4");
  const setup = {
    video,
    model: { title: "Script" } as ResolvedModel,
    preset: "balanced",
    device: "cpu",
  } as const;
  const quiet = { onProgress() {}, onDevice() {}, onNote() {} };
  const follow = async (
    task = TASK,
    listeners: Partial<FollowListeners> = {},
    signal = new AbortController().signal,
  ) => (await following.follow(setup, [task], { ...quiet, ...listeners }, signal))[0]!.boxes;
  return { model, host, following, setup, follow };
}

test("shows the first box at once, and keeps the model loaded until another is wanted", async () => {
  const { follow, following, setup, model } = await setUp();
  await following.warmUp(setup);
  const shown: number[] = [];
  const boxes = await follow(TASK, { onResults: ([result]) => shown.push(result!.boxes.length) });
  expect(boxes.map(({ x }) => x)).toEqual(Array.from({ length: 59 }, (_, index) => index + 2));
  expect(shown[0]).toBe(1);
  expect(openFollower).toHaveBeenCalledOnce();
  await following.warmUp({ ...setup, preset: "best" });
  expect(model.closed).toBe(1);
});

test("resolves with what is done when stopped, and the worker stops too", async () => {
  const { follow, model } = await setUp();
  const stopper = new AbortController();
  expect(
    await follow(TASK, { onProgress: ({ done }) => done === 5 && stopper.abort() }, stopper.signal),
  ).toHaveLength(5);
  expect(await follow({ ...TASK, last: 11 })).toHaveLength(10);
  expect(model.steps).toBeLessThan(30);
});

test("keeps what was done before a crash, says so, and starts again", async () => {
  const { follow, host } = await setUp();
  const onNote = vi.fn();
  const boxes = await follow(TASK, {
    onNote,
    onProgress: ({ done }) => done === 5 && host.workers[0]!.close(),
  });
  expect(boxes.length).toBeGreaterThanOrEqual(5);
  expect(onNote).toHaveBeenCalledWith(expect.stringContaining("stopped unexpectedly"));
  expect(await follow()).toHaveLength(59);
  expect(host.workers).toHaveLength(2);
});

test("goes on with the CPU after a crash on a GPU, and stays there", async () => {
  const { following, setup, host } = await setUp();
  vi.mocked(openFollower).mockImplementation(({ device }) =>
    Promise.resolve({
      device: { kind: device === "cpu" ? "cpu" : "gpu", name: device },
      begin: scripted((frame) => boxAt(frame)),
      close: () => Promise.resolve(),
    }),
  );
  const listeners = {
    onNote: vi.fn(),
    onDevice: vi.fn(),
    onProgress: ({ done }: { done: number }) => done === 5 && host.workers[0]!.close(),
  };
  for (let run = 0; run < 2; run++) {
    const [result] = await following.follow(
      { ...setup, device: "auto" },
      [TASK],
      listeners,
      new AbortController().signal,
    );
    expect(result!.boxes.map(({ x }) => x)).toEqual(Array.from({ length: 59 }, (_, index) => index + 2));
  }
  expect(vi.mocked(openFollower).mock.calls.map(([{ device }]) => device)).toEqual(["auto", "cpu"]);
  expect(listeners.onNote).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("the CPU takes over"));
});

test("ends the process when it has been idle", async () => {
  const { following, setup, host } = await setUp();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await following.warmUp(setup);
  const ended = new Promise<void>((resolve) => host.workers[0]!.onClose(resolve));
  vi.advanceTimersByTime(10 * 60_000);
  await ended;
  await following.warmUp(setup);
  expect(host.workers).toHaveLength(2);
});

test("refuses a box outside the picture, and an outline from a model that has none", async () => {
  const { follow, following, setup } = await setUp();
  await expect(follow({ ...TASK, start: anchorAt(1, 500) })).rejects.toThrow(
    "outside the picture, which is 160 × 96",
  );
  await expect(following.outline(setup, 1, { x: 5, y: 5 })).rejects.toThrow(
    "Script cannot find an object's outline",
  );
});
