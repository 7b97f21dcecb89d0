import type { Detector } from "../../models/detector.ts";
import type { DetectedFrame, Detection } from "../../shared/detection.ts";
import { appearanceOf } from "../../shared/linking/appearance.ts";
import { pyramidOf, sceneChange, type Pyramid } from "../../shared/linking/scene-change.ts";
import { sizeWithin } from "../../shared/linking/size-within.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { DetectionCache } from "./detection-cache.ts";

/** Raise it with any change to appearances or shifts, so that cached ones are not used. */
export const LOOK_REVISION = 1;

/** Enough to tell the colours of a distant person. */
const GLANCE_PIXELS = 640 * 360;
/** Weaker boxes are mostly scenery, and may show how the camera moved. */
const OBJECT_SCORE = 0.3;
const STILL = { x: 0, y: 0 };

/** Looks at a frame. `previous` is the look before, which may still be under way. */
export type Looker = (
  frame: number,
  previous?: { frame: number; look: Promise<DetectedFrame> },
) => Promise<DetectedFrame>;

/** The looks in order, two at a time, so that decoding overlaps inference. */
export async function* lookAtFrames(
  frames: number[],
  looker: Looker,
  cache?: DetectionCache,
): AsyncGenerator<DetectedFrame> {
  const lookOrRecall: Looker = async (frame, previous) => {
    const since = previous?.frame ?? 0;
    const cached = cache?.get(frame, since);
    if (cached) return cached;
    const detected = await looker(frame, previous);
    cache?.put(detected, since);
    return detected;
  };

  let previous: Parameters<Looker>[1];
  for (const frame of frames) {
    const look = lookOrRecall(frame, previous);
    // Its failure is raised in its turn, or not at all if the run ends first.
    look.catch(() => {});
    if (previous) yield await previous.look;
    previous = { frame, look };
  }
  if (previous) yield await previous.look;
}

/** For a detector that needs a fixed camera, and gives appearances itself. */
export const fixedCameraLooker =
  (detector: Detector): Looker =>
  async (frame) => ({ frame, detections: await detector.detect(frame), shift: STILL });

/** Adds each detection's colours, and how the scene changed since the look before. */
export function movingCameraLooker(detector: Detector, video: FrameSource): Looker {
  const size = sizeWithin(video.info, GLANCE_PIXELS);
  let latest: { frame: number; pyramid: Promise<Pyramid> } | undefined;
  const pyramidAt = (frame: number) =>
    latest?.frame === frame ? latest.pyramid : video.read(frame, size).then(pyramidOf);
  const viewOf = (pyramid: Pyramid, detections: Detection[]) => ({
    pyramid,
    objects: detections.filter(({ score }) => score > OBJECT_SCORE),
  });

  return async (frame, previous) => {
    // The reads are asked for in frame order, so that the decoder never goes back.
    const earlier = previous && Promise.all([pyramidAt(previous.frame), previous.look]);
    const glance = video.read(frame, size);
    latest = { frame, pyramid: glance.then(pyramidOf) };
    const [before, pyramid, picture, found] = await Promise.all([
      earlier,
      latest.pyramid,
      glance,
      detector.detect(frame),
    ]);

    const detections = found.map((box) => ({ ...box, appearance: appearanceOf(box, picture, video.info) }));
    const change = before
      ? sceneChange(viewOf(before[0], before[1].detections), viewOf(pyramid, found), video.info)
      : STILL;
    return change === "cut" ? { frame, detections, cut: true } : { frame, detections, shift: change };
  };
}
