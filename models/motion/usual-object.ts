import { centre } from "../../shared/box.ts";
import { median } from "../../shared/linking/statistics.ts";
import type { Blob } from "./blob.ts";

/** What one object is like in this video. */
export interface UsualObject {
  /** Its number of pixels at a height in the picture, which perspective changes. */
  pixelsAt(y: number): number;
  contrast: number;
}

const MOST_EXAMPLES = 200;

/** `frames` holds the blobs of each of several frames. */
export function learnUsualObject(frames: Blob[][]): UsualObject {
  const middle = typicalBlob(frames);
  if (!middle) return { pixelsAt: () => 50, contrast: 40 };
  const alike = frames
    .flat()
    .filter(({ pixels }) => Math.abs(Math.log(pixels.length / middle.pixels.length)) < Math.log(4));
  const examples = alike
    .filter((_, index) => index % Math.ceil(alike.length / MOST_EXAMPLES) === 0)
    .map((blob) => ({ y: centre(blob).y, size: Math.log(blob.pixels.length) }));
  // The median of the slopes between pairs, which merged and broken blobs do not sway.
  const slopes = examples.flatMap((a) =>
    examples.filter((b) => b.y - a.y > middle.height).map((b) => (b.size - a.size) / (b.y - a.y)),
  );
  const slope = Math.max(median(slopes), 0);
  const offset = median(examples.map(({ y, size }) => size - slope * y));
  const [top, bottom] = [Math.min(...examples.map(({ y }) => y)), Math.max(...examples.map(({ y }) => y))];
  return {
    pixelsAt: (y) => Math.exp(offset + slope * Math.min(Math.max(y, top), bottom)),
    contrast: median(alike.map(({ contrast }) => contrast)),
  };
}

/** The blob that the median foreground pixel is in. Each frame counts alike, so a hand in one does not decide. */
function typicalBlob(frames: Blob[][]): Blob | undefined {
  const totals = frames.map((blobs) => blobs.reduce((sum, { pixels }) => sum + pixels.length, 0));
  const ample = Math.max(median(totals), Math.max(...totals) / frames.length);
  const weighted = frames
    .flatMap((blobs, i) =>
      blobs.map((blob) => ({ blob, weight: blob.pixels.length / Math.max(totals[i]!, ample) })),
    )
    .sort((a, b) => a.blob.pixels.length - b.blob.pixels.length);
  let left = weighted.reduce((sum, { weight }) => sum + weight, 0) / 2;
  return weighted.find(({ weight }) => (left -= weight) <= 0)?.blob;
}
