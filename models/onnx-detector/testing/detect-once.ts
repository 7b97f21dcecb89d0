import { onTestFinished } from "vitest";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import type { Size } from "../../../shared/box.ts";
import type { FrameSource } from "../../../shared/video.ts";
import { createModelStore } from "../../model-store.ts";
import { openDetector } from "../../open-detector.ts";

/** A video of one frame, which has the given pixels, or else is black, at whatever size is asked for. */
export const stillVideo = (size: Size, pixels?: Uint8Array): FrameSource => ({
  info: { ...size, frames: 1, fps: 25, pixelAspect: 1 },
  read: (_, { width, height } = size) =>
    Promise.resolve({ width, height, data: pixels ?? new Uint8Array(width * height * 4) }),
});

export async function detectFirstFrame(path: string, video: FrameSource) {
  const cacheFolder = scratchFolder();
  const { model } = await createModelStore(cacheFolder).resolve(path);
  const detector = await openDetector({
    model,
    video,
    device: "cpu",
    preset: "balanced",
    cacheFolder,
    onNote() {},
  });
  onTestFinished(() => detector.close());
  return detector.detect(1);
}
