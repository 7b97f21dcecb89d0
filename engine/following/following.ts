import type { Box, Point } from "../../shared/box.ts";
import type { FollowResult, FollowTask } from "../../shared/following/follow-task.ts";
import { framesOf, legsOf } from "../../shared/following/legs.ts";
import { gatherResults } from "../../shared/following/results.ts";
import type { Advance } from "../../shared/following/run-legs.ts";
import type { Device, Progress } from "../../shared/model-info.ts";
import { connect, type Channel, type Remote } from "../../shared/rpc.ts";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import type { EngineCalls, FollowSetup, WorkerCalls } from "./protocol.ts";

export type { FollowSetup };
export type Following = ReturnType<typeof createFollowing>;

export interface FollowListeners {
  onProgress(progress: Progress): void;
  onDevice(device: Device): void;
  onNote(note: string): void;
  /** Comes with the first box, then about ten times a second, and less often once that would slow the run. */
  onResults?(sofar: FollowResult[]): void;
}

const WORKER_ENDED =
  "Following stopped unexpectedly. The computer may be short of memory; try again, or on the CPU.";
const ON_CPU_NOW = "The follower crashed, perhaps in the graphics driver, so the CPU takes over.";
const IDLE_MS = 5 * 60_000;
const PREVIEW_MS = 100;
/** Following goes on for this many times as long as the last early result took to make and show. */
const WORK_PER_PREVIEW = 20;

/** Gathers one run's steps, and keeps its listeners informed. */
function watchRun(tasks: FollowTask[], total: number, listeners: FollowListeners) {
  let gathered = gatherResults(tasks);
  let [done, nextPreview, deviceName] = [0, 0, ""];
  return {
    listeners,
    results: () => gathered.results(),
    restart: () => void ([gathered, done] = [gatherResults(tasks), 0]),
    hasBegun: () => done > 0,
    advance({ steps, frames }: Advance, device: Device): void {
      gathered.add(steps);
      if (device.name !== deviceName) listeners.onDevice(device);
      deviceName = device.name;
      listeners.onProgress({ stage: "Following", done: (done += frames), total, unit: "frames" });
      const now = performance.now();
      if (!listeners.onResults || now < nextPreview) return;
      listeners.onResults(gathered.results());
      nextPreview = now + Math.max(PREVIEW_MS, WORK_PER_PREVIEW * (performance.now() - now));
    },
  };
}

/** The engine's end of the follower process, which starts on demand and keeps its model loaded until idle. */
export function createFollowing(host: Host) {
  const runs = new Map<number, ReturnType<typeof watchRun>>();
  /** Notes from loading ahead of time wait for the first run. */
  const notes: string[] = [];
  let worker: { channel: Channel; calls: Remote<WorkerCalls>; ended: Promise<void> } | undefined;
  let idle: NodeJS.Timeout | undefined;
  let [runCount, openCalls, closed] = [0, 0, false];
  let gpu: "perhaps" | "unused" | "failed" = "perhaps";

  const events: EngineCalls = {
    onAdvance(run, advance, device) {
      if (gpu !== "failed") gpu = device.kind === "cpu" ? "unused" : "perhaps";
      runs.get(run)?.advance(advance, device);
    },
    onNote(note) {
      if (runs.size === 0) notes.push(note);
      for (const { listeners } of runs.values()) listeners.onNote(note);
    },
  };

  function start(): NonNullable<typeof worker> {
    const channel = host.startWorker("follower");
    const ended = new Promise<void>((resolve) =>
      channel.onClose(() => {
        if (worker?.channel === channel) worker = undefined;
        resolve();
      }),
    );
    return { channel, calls: connect<WorkerCalls>(channel, events, WORKER_ENDED), ended };
  }

  async function endWorker(): Promise<void> {
    const ending = worker;
    worker = undefined;
    clearTimeout(idle);
    ending?.channel.close();
    await ending?.ended;
  }

  /** A driver can take the process down. The work is then done once more, on the CPU, as is all later work. */
  async function call<Result>(
    wanted: FollowSetup,
    work: (calls: Remote<WorkerCalls>, setup: FollowSetup) => Promise<Result>,
  ): Promise<Result> {
    if (closed) throw new UserError("The follower has been closed.");
    const setup = gpu === "failed" ? { ...wanted, device: "cpu" as const } : wanted;
    clearTimeout(idle);
    openCalls++;
    try {
      return await work((worker ??= start()).calls, setup);
    } catch (error) {
      const crashed = !closed && describeError(error) === WORKER_ENDED;
      if (!crashed || setup.device === "cpu" || gpu === "unused") throw error;
      if (gpu !== "failed") events.onNote(ON_CPU_NOW);
      gpu = "failed";
      return await call(wanted, work);
    } finally {
      if (--openCalls === 0 && worker) idle = setTimeout(() => void endWorker(), IDLE_MS).unref();
    }
  }

  return {
    /** One result for each task. An abort, or a failure midway, resolves with what is done. */
    async follow(
      setup: FollowSetup,
      tasks: FollowTask[],
      listeners: FollowListeners,
      signal: AbortSignal,
    ): Promise<FollowResult[]> {
      const legs = legsOf(tasks);
      const total = legs.reduce((sum, leg) => sum + framesOf(leg), 0);
      const [id, run] = [++runCount, watchRun(tasks, total, listeners)];
      if (signal.aborted || legs.length === 0) return run.results();
      runs.set(id, run);
      for (const note of notes.splice(0)) listeners.onNote(note);
      listeners.onProgress({ stage: "Loading the model", done: 0, total: 0, unit: "frames" });
      let abort!: () => void;
      try {
        await new Promise<void>((resolve, reject) => {
          abort = () => {
            worker?.calls.stop(id).catch(() => undefined);
            resolve();
          };
          signal.addEventListener("abort", abort);
          call(setup, async (calls, placed) => {
            if (signal.aborted) return;
            run.restart();
            await calls.follow(id, placed, legs);
          }).then(resolve, reject);
        });
      } catch (error) {
        if (!run.hasBegun()) throw error;
        listeners.onNote(describeError(error));
      } finally {
        signal.removeEventListener("abort", abort);
        runs.delete(id);
      }
      return run.results();
    },

    /** A tight box on the object at a point or in a loose box; null where there is none. */
    outline: (setup: FollowSetup, frame: number, hint: Point | Box): Promise<Box | null> =>
      call(setup, (calls, placed) => calls.outline(placed, frame, hint)),

    /** Loads the model ahead of the first box and, if asked, what `outline` needs beyond that. */
    warmUp: (setup: FollowSetup, forOutlines = false): Promise<void> =>
      call(setup, (calls, placed) => calls.warmUp(placed, forOutlines)),

    close(): Promise<void> {
      closed = true;
      return endWorker();
    },
  };
}
