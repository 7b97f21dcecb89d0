import { area, type Box, type Size } from "../../shared/box.ts";
import { median, quantile } from "../../shared/linking/statistics.ts";
import { RECIPE } from "./recipe.ts";

/** Below this, there is too little of a picture to learn its background from. */
const FEWEST_PIXELS = 256 * 192;
/** More is slow, and is given only to objects that would otherwise vanish. */
const USUAL_MOST_PIXELS = 1280 * 720;
const MOST_PIXELS = 2560 * 1440;
/** Enlarging further shows the trunk nothing but blur. */
const MOST_ENLARGEMENT = 3;

/** How many pixels a frame is given, so that its objects come out at the size that the heads learn best. */
export function workingPixels(frames: { video: Size; objects: Box[] }[]): number {
  const shares = frames.flatMap(({ video, objects }) => objects.map((box) => area(box) / area(video)));
  const giving = (side: number, rank: number) => side ** 2 / quantile(shares, rank);
  const wanted = Math.max(giving(RECIPE.objectSide, 0.5), giving(RECIPE.smallObjectSide, 0.1));
  const affordable = Math.min(Math.max(USUAL_MOST_PIXELS, giving(RECIPE.leastObjectSide, 0.5)), MOST_PIXELS);
  const useful = MOST_ENLARGEMENT ** 2 * median(frames.map(({ video }) => area(video)));
  return Math.round(Math.max(Math.min(wanted, affordable, useful), FEWEST_PIXELS));
}
