import { sizeWithin } from "../../shared/linking/size-within.ts";
import { SETTINGS } from "../../shared/linking/settings.ts";
import type { Preset } from "../../shared/model-info.ts";
import type { FrameSource, Picture, VideoInfo } from "../../shared/video.ts";
import { MOTION } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { readablePictures } from "../readable-pictures.ts";
import { CPU_DEVICE } from "../runtime/device.ts";
import { learnBackground } from "./background.ts";
import { coloursOf } from "./blob.ts";
import { findForeground } from "./foreground.ts";
import { MOTION_EFFORT } from "./motion-effort.ts";
import { joinPieces, objectsIn } from "./objects.ts";
import { learnUsualObject } from "./usual-object.ts";

/** Raise it with any change to the detections, so that cached ones are not used. */
const REVISION = 1;

const SAMPLES = 25;
/** A background is learned from this many seconds. Longer keeps resting animals, and follows the light less. */
const WINDOW_SECONDS = 300;
/** The window moves on by this many samples at a time. */
const WINDOW_STEP = 5;

/** Finds whatever differs from the empty scene of a fixed camera. */
export async function openMotionDetector(video: FrameSource, preset: Preset): Promise<Detector> {
  const { info } = video;
  const { mostPixels, framesPerSecond } = MOTION_EFFORT[preset];
  const size = sizeWithin(info, mostPixels);
  const [across, down] = [info.width / size.width, info.height / size.height];

  let samples = new Map<number, Promise<Picture>>();
  async function learn(frames: number[]) {
    samples = new Map(frames.map((frame) => [frame, samples.get(frame) ?? video.read(frame, size)]));
    const pictures = await readablePictures(samples.values());
    // Where none can be read, this gives the reason.
    if (pictures.length === 0) await samples.get(frames[0]!);
    const background = learnBackground(pictures);
    const found = pictures.map((picture) => findForeground(picture, background));
    const rough = learnUsualObject(found);
    return {
      background,
      usual: learnUsualObject(found.map((blobs) => joinPieces(blobs, rough, size.width))),
    };
  }

  let current: { first: number; scene: ReturnType<typeof learn> } | undefined;
  function sceneAt(frame: number) {
    const frames = sampleFrames(frame, info);
    if (current?.first !== frames[0]!) current = { first: frames[0]!, scene: learn(frames) };
    return current.scene;
  }

  return {
    device: CPU_DEVICE,
    cacheKey: `motion-${REVISION}-${size.width}x${size.height}-${info.fps}`,
    framesPerSecond,
    async detect(frame) {
      const [picture, { background, usual }] = await Promise.all([video.read(frame, size), sceneAt(frame)]);
      return joinPieces(findForeground(picture, background), usual, size.width)
        .flatMap((blob) => objectsIn(blob, usual, size.width))
        .filter(({ score }) => score >= SETTINGS.minScore)
        .map(({ x, y, width, height, score, pixels }) => ({
          appearance: coloursOf(pixels, picture),
          x: x * across,
          y: y * down,
          width: width * across,
          height: height * down,
          score,
          label: MOTION.classes[0]!,
        }));
    },
    close: async () => samples.clear(),
  };
}

/** The frames whose median is the background at `frame`. They lie on one grid, so neighbours share most. */
function sampleFrames(frame: number, { frames, fps }: VideoInfo): number[] {
  const inAll = Math.min(frames, Math.max(SAMPLES, Math.floor((SAMPLES * frames) / (WINDOW_SECONDS * fps))));
  const count = Math.min(SAMPLES, inAll);
  const centred = ((frame - 1) * inAll) / frames - count / 2;
  const first = Math.min(Math.max(Math.round(centred / WINDOW_STEP) * WINDOW_STEP, 0), inAll - count);
  return Array.from({ length: count }, (_, i) => 1 + Math.floor(((first + i + 0.5) * frames) / inAll));
}
