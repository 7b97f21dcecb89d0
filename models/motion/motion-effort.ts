import type { Preset } from "../../shared/model-info.ts";

/** More pixels find smaller animals, and more frames follow faster ones. Both take proportionally longer. */
export const MOTION_EFFORT: Record<Preset, { mostPixels: number; framesPerSecond: number }> = {
  fast: { mostPixels: 640 * 480, framesPerSecond: 15 },
  balanced: { mostPixels: 1024 * 576, framesPerSecond: 30 },
  best: { mostPixels: 1920 * 1080, framesPerSecond: 120 },
};
