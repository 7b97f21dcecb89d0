import { area, type Size } from "../../shared/box.ts";
import { detectionRate, strideOf } from "../../shared/linking/detection-rate.ts";
import type { Preset } from "../../shared/model-info.ts";

/** More pixels find smaller objects, and take proportionally longer. DETR was trained on up to 1333 × 800. */
const MOST_PIXELS: Record<Preset, number> = { fast: 640 * 480, balanced: 960 * 540, best: 1333 * 800 };
/** Below this, the trunk leaves too few cells to tell objects apart. */
const FEWEST_PIXELS = 640 * 360;
/** Where a low frame rate leaves few frames to skip, this loses less than still fewer looks would. */
const SHARE_AT_LOW_RATES = 0.7;

export function detrInputSize(video: Size & { fps: number }, preset: Preset): Size {
  const skipsFew = preset !== "best" && strideOf(video.fps, detectionRate(preset, video.fps)) < 3;
  const wanted = area(video) * (skipsFew ? SHARE_AT_LOW_RATES : 1);
  const pixels = Math.min(Math.max(wanted, FEWEST_PIXELS), MOST_PIXELS[preset]);
  const scaled = (side: number) => Math.max(Math.round(side * Math.sqrt(pixels / area(video))), 1);
  return { width: scaled(video.width), height: scaled(video.height) };
}
