import { setImmediate } from "node:timers/promises";
import type { Detector } from "../../models/detector.ts";
import { openDetector } from "../../models/open-detector.ts";
import type { DetectedFrame } from "../../shared/detection.ts";
import { framesToDetect } from "../../shared/linking/detection-rate.ts";
import { noEmbeddings, offlineLinker, type Linker } from "../../shared/linking/linker.ts";
import { onlineLinker } from "../../shared/linking/online/online-linker.ts";
import { lengthOf, type Range } from "../../shared/range.ts";
import { homePath } from "../home.ts";
import { openVideo } from "../video/open-video.ts";
import { fixedCameraLooker, LOOK_REVISION, lookAtFrames, movingCameraLooker } from "./look-at-frames.ts";
import { paceMeter } from "./pace-meter.ts";
import { keptNote, pack, type EngineCalls, type ModelRequest, type TrackingResult } from "./protocol.ts";
import { withTiles } from "./tiles.ts";

/** Detecting goes on for this many times as long as the last early result took to link. */
const WORK_PER_PREVIEW = 30;
const PREVIEW_MS = 1000;

/** Runs in the inference process, whose end frees the model and the decoder. */
export async function trackVideo(
  request: ModelRequest,
  engine: EngineCalls,
  signal: AbortSignal,
): Promise<TrackingResult> {
  const { model, device, preset } = request;
  engine.onProgress({ stage: "Loading the model", done: 0, total: 0, unit: "frames" });
  const video = await openVideo(
    request.video,
    request.cache ? { indexFolder: homePath("cache", "index") } : {},
  );
  // The engine has counted the frames, while this reader may still only have an estimate.
  const source = { info: request.info, read: video.read.bind(video) };
  const cacheFolder = homePath("cache");
  const plain = await openDetector({
    model,
    video: source,
    device,
    preset,
    cacheFolder,
    onNote: (note) => engine.onNote(note),
  });
  const detector = withTiles(plain, source, preset, request.classes);
  const { linker, framesPerSecond } = planLinking(request, detector);
  const cache = request.cache
    ? (await import("./detection-cache.ts")).openDetectionCache(
        homePath("cache", "detections.db"),
        () => `${video.fingerprint} ${detector.cacheKey} ${LOOK_REVISION}`,
      )
    : undefined;
  try {
    const frames = framesToDetect(request.range, request.info.fps, framesPerSecond);
    const looker =
      model.network === "motion" ? fixedCameraLooker(detector) : movingCameraLooker(detector, source);
    const pace = paceMeter(looker);
    const looks = lookAtFrames(frames, pace.looker, cache);
    const result = await gather(looks, linker, detector, request, engine, signal);
    if (cache && request.linker !== "online") await pace.remember(request, detector.device);
    return result;
  } finally {
    cache?.close();
  }
}

function planLinking(
  { linker, model, info, constraints }: ModelRequest,
  { tracker, framesPerSecond, slowRate }: Detector,
) {
  if (linker !== "online") return { linker: offlineLinker(info, constraints, slowRate), framesPerSecond };
  if (!tracker) throw noEmbeddings(model.title);
  return { linker: onlineLinker(tracker, info.fps), framesPerSecond: Infinity };
}

async function gather(
  looks: AsyncIterable<DetectedFrame>,
  linker: Linker,
  detector: Detector,
  { range, classes }: ModelRequest,
  engine: EngineCalls,
  signal: AbortSignal,
): Promise<TrackingResult> {
  let covered = null as Range | null;
  const result = (): TrackingResult => ({ tracks: covered ? linker.tracks(covered) : [], covered });

  let { device } = detector;
  engine.onDevice(device);
  engine.onProgress({ stage: "Tracking", done: 0, total: lengthOf(range), unit: "frames" });
  let nextPreview = performance.now() + PREVIEW_MS;
  try {
    for await (const look of looks) {
      covered = { first: range.first, last: look.frame };
      linker.add({
        ...look,
        detections: look.detections.filter(({ label }) => !classes.length || classes.includes(label)),
      });
      engine.onProgress({
        stage: "Tracking",
        done: look.frame - range.first + 1,
        total: lengthOf(range),
        unit: "frames",
      });
      if (detector.device !== device) engine.onDevice((device = detector.device));
      // Cached frames never wait, and a request to stop could not arrive.
      await setImmediate();
      if (signal.aborted) break;
      const now = performance.now();
      if (now < nextPreview || look.frame === range.last) continue;
      engine.onResult(pack(result()));
      nextPreview = now + Math.max(PREVIEW_MS, WORK_PER_PREVIEW * (performance.now() - now));
    }
  } catch (error) {
    if (!covered) throw error;
    engine.onNote(keptNote(error, covered.last));
  }
  return result();
}
