import type { Box, Size } from "../../box.ts";
import type { DetectedFrame, Detection } from "../../detection.ts";
import type { Picture } from "../../video.ts";

export const VIDEO = { width: 1000, height: 600, fps: 30 };

/** Where an object is at a frame, or null where it cannot be seen. */
export type Path = (frame: number) => (Partial<Detection> & Pick<Box, "x" | "y">) | null;

/** Repeatable numbers from -1 to 1. */
export function seededNoise(seed = 1): () => number {
  return () => ((seed = (seed * 48271) % 2147483647) / 2147483647) * 2 - 1;
}

/** What a detector that is off by up to `error` pixels finds on every `stride`th frame. Boxes are 40 × 80. */
export function detect(paths: Path[], frames: number, { stride = 1, error = 1 } = {}): DetectedFrame[] {
  const noise = seededNoise();
  return Array.from({ length: Math.ceil(frames / stride) }, (_, index) => {
    const frame = 1 + index * stride;
    const detections = paths
      .flatMap((path) => path(frame) ?? [])
      .map((seen) => ({
        width: 40,
        height: 80,
        score: 0.9,
        label: "person",
        ...seen,
        x: seen.x + error * noise(),
        y: seen.y + error * noise(),
      }));
    return { frame, detections };
  });
}

export function paint(
  { width, height }: Size,
  colourAt: (x: number, y: number) => number | number[],
): Picture {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colour = colourAt(pixel % width, Math.floor(pixel / width));
    for (let i = 0; i < 3; i++) data[4 * pixel + i] = typeof colour === "number" ? colour : colour[i]!;
  }
  return { width, height, data: new Uint8Array(data.buffer) };
}
