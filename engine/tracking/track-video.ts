import { openDetector } from "../../models/open-detector.ts";
import type { DetectedFrame } from "../../shared/detection.ts";
import { framesToDetect } from "../../shared/linking/detection-rate.ts";
import { link } from "../../shared/linking/link.ts";
import { lengthOf } from "../../shared/range.ts";
import { describeError } from "../../shared/user-error.ts";
import { homePath } from "../home.ts";
import { openVideo } from "../video/open-video.ts";
import { openDetectionCache } from "./detection-cache.ts";
import { pack, type EngineCalls, type ModelRequest, type TrackingResult } from "./protocol.ts";
import { setImmediate } from "node:timers/promises";

/** Detecting goes on for this many times as long as the last early result took to link. */
const WORK_PER_PREVIEW = 30;

export async function trackVideo(
  request: ModelRequest,
  engine: EngineCalls,
  signal: AbortSignal,
): Promise<TrackingResult> {
  const { model, device, preset, classes } = request;
  engine.onProgress({ stage: "Loading the model", done: 0, total: 0, unit: "frames" });
  const video = await openVideo(
    request.video,
    request.cache ? { indexFolder: homePath("cache", "index") } : {},
  );
  const range = { first: request.range.first, last: Math.min(request.range.last, request.info.frames) };
  const detector = await openDetector({
    model,
    video,
    device,
    preset,
    cacheFolder: homePath("cache"),
    onNote: engine.onNote,
  });
  engine.onDevice(detector.device);
  const cache = request.cache
    ? openDetectionCache(homePath("cache", "detections.db"), `${video.fingerprint} ${detector.cacheKey}`)
    : undefined;

  async function detect(frame: number): Promise<DetectedFrame> {
    let detected = cache?.get(frame);
    if (!detected) {
      detected = { frame, detections: await detector.detect(frame) };
      cache?.put(detected);
    }
    return {
      ...detected,
      detections: detected.detections.filter(({ label }) => !classes.length || classes.includes(label)),
    };
  }

  const done: DetectedFrame[] = [];
  function result(): TrackingResult {
    const covered = done.length ? { first: range.first, last: done.at(-1)!.frame } : null;
    return { tracks: covered ? link(done, request.info, covered) : [], covered };
  }

  let nextPreview = performance.now() + 1000;
  try {
    for await (const detected of twoAtATime(
      framesToDetect(range, request.info.fps, detector.framesPerSecond),
      detect,
    )) {
      done.push(detected);
      engine.onProgress({
        stage: "Tracking",
        done: detected.frame - range.first + 1,
        total: lengthOf(range),
        unit: "frames",
      });
      await setImmediate();
      if (signal.aborted) break;
      const now = performance.now();
      if (now < nextPreview || detected.frame === range.last) continue;
      engine.onResult(pack(result()));
      nextPreview = now + Math.max(1000, WORK_PER_PREVIEW * (performance.now() - now));
    }
  } catch (error) {
    if (!done.length) throw error;
    engine.onNote(`${describeError(error)} Tracks up to frame ${done.at(-1)!.frame} are kept.`);
  } finally {
    cache?.close();
  }
  return result();
}

/** Results in order, with the next item's work begun before this one's ends. */
async function* twoAtATime<T, R>(items: T[], work: (item: T) => Promise<R>): AsyncGenerator<R> {
  let current: Promise<R> | undefined;
  for (const item of items) {
    const next = work(item);
    // Its failure is raised in its turn, or not at all if the run ends first.
    next.catch(() => {});
    if (current) yield await current;
    current = next;
  }
  if (current) yield await current;
}
