import type { Detector } from "../../models/detector.ts";
import type { DetectedFrame, Detection } from "../../shared/detection.ts";
import { appearanceOf } from "../../shared/linking/appearance.ts";
import { pyramidOf, sceneChange, type Pyramid } from "../../shared/linking/scene-change.ts";
import { sizeWithin } from "../../shared/linking/size-within.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { DetectionCache } from "./detection-cache.ts";

/** Enough to tell the colours of a distant person. */
const GLANCE_PIXELS = 640 * 360;
/** Weaker boxes are mostly scenery, and may show how the camera moved. */
const OBJECT_SCORE = 0.3;

const viewOf = (pyramid: Pyramid, detections: Detection[]) => ({
  pyramid,
  objects: detections.filter(({ score }) => score > OBJECT_SCORE),
});

/** Each frame's detections, with their colours and the camera's shift, in order. Decoding overlaps inference. */
export async function* lookAtFrames(
  frames: number[],
  video: FrameSource,
  detector: Detector,
  cache?: DetectionCache,
): AsyncGenerator<DetectedFrame> {
  const size = sizeWithin(video.info, GLANCE_PIXELS);
  let latest: { frame: number; pyramid: Promise<Pyramid> } | undefined;

  async function look(
    frame: number,
    since: number,
    previous?: Promise<DetectedFrame>,
  ): Promise<DetectedFrame> {
    const cached = cache?.get(frame, since);
    if (cached) return cached;
    // The reads are asked for in frame order, so that the decoder never goes back.
    const earlier =
      latest?.frame === since ? latest.pyramid : since ? video.read(since, size).then(pyramidOf) : undefined;
    const glance = video.read(frame, size);
    latest = { frame, pyramid: glance.then(pyramidOf) };
    const [before, after, picture, found] = await Promise.all([
      earlier,
      latest.pyramid,
      glance,
      detector.detect(frame),
    ]);

    const detections = found.map((box) => ({
      ...box,
      appearance: box.appearance ?? appearanceOf(box, picture, video.info),
    }));
    const change =
      before && previous
        ? sceneChange(viewOf(before, (await previous).detections), viewOf(after, found), video.info)
        : { x: 0, y: 0 };
    const detected = { frame, detections, ...(change === "cut" ? { cut: true } : { shift: change }) };
    cache?.put(detected, since);
    return detected;
  }

  let current: Promise<DetectedFrame> | undefined;
  for (const [index, frame] of frames.entries()) {
    const next = look(frame, frames[index - 1] ?? 0, current);
    // Its failure is raised in its turn, or not at all if the run ends first.
    next.catch(() => {});
    if (current) yield await current;
    current = next;
  }
  if (current) yield await current;
}
