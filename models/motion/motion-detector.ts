import type { Preset } from "../../shared/model-info.ts";
import type { FrameSource, Picture } from "../../shared/video.ts";
import type { Detector } from "../detector.ts";
import { exposedLike, median, medianBackground } from "./background.ts";
import { difference, findBlobs } from "./blobs.ts";

/** Finds whatever differs from the empty scene of a fixed camera. */
export async function openMotionDetector(video: FrameSource, preset: Preset): Promise<Detector> {
  const { info } = video;
  const shrink = Math.min(1, Math.sqrt(600_000 / (info.width * info.height)));
  const size = { width: Math.round(info.width * shrink), height: Math.round(info.height * shrink) };
  const count = Math.min(25, info.frames);
  const samples: Picture[] = [];
  for (let i = 0; i < count; i++) {
    const picture = await video.read(1 + Math.floor((i * info.frames) / count), size);
    samples.push(exposedLike(picture, samples[0] ?? picture));
  }
  const background = medianBackground(samples);
  const blobsIn = (picture: Picture) => findBlobs(difference(picture, background), background);
  const usual = median(
    samples.map((sample) => Math.max(1, ...blobsIn(sample).map(({ pixels }) => pixels.length))),
  );
  return {
    device: { kind: "cpu", name: "CPU" },
    cacheKey: `motion-0-${preset}`,
    framesPerSecond: 30,
    async detect(frame) {
      return blobsIn(await video.read(frame, size))
        .map(({ x, y, width, height, pixels }) => ({
          x: x / shrink,
          y: y / shrink,
          width: width / shrink,
          height: height / shrink,
          score: Math.min((4 * pixels.length) / usual, 1),
          label: "object",
        }))
        .filter(({ score }) => score > 0.2);
    },
    close: async () => {},
  };
}
