import type { Box, Point, Size } from "../box.ts";
import type { Picture } from "../video.ts";

/** Grey levels, with `HIDDEN` where an object is. */
interface Greys extends Size {
  levels: Int16Array;
}

/** A picture in grey, from half its size down. */
export type Pyramid = Greys[];

export interface View {
  pyramid: Pyramid;
  /** In the video's pixels. They are left out, as they move by themselves. */
  objects: Box[];
}

const HIDDEN = -1;
const SMALLEST_SIDE = 16;
const COMPARED_PIXELS = 6000;
/** The longest shift that is found, as a share of the picture. */
const REACH = 0.25;
/** Greater differences count as this many grey levels, so that moving things are outvoted. */
const OUTLIER = 24;
/** A shift must cut the difference to this share of what it is with none. Higher mistakes noise for shake. */
const CONVINCING = 0.9;
/** And by this many grey levels more, which an undetected animal on a blank floor does not. */
const LEAST_GAIN = 0.2;
/** Pictures that correlate less than this show different scenes. Higher cuts at whip pans too. */
const SAME_SCENE = 0.45;
/** Added to variances, in grey levels squared, so that blank pictures are alike whatever their noise. */
const BLANK = 30;
const STILL = { x: 0, y: 0 };

export function pyramidOf(picture: Picture): Pyramid {
  const pyramid = [halve(picture, picture.data.subarray(1), 4)];
  for (let top = pyramid[0]!; Math.min(top.width, top.height) >= 2 * SMALLEST_SIDE; top = pyramid.at(-1)!)
    pyramid.push(halve(top, top.levels, 1));
  return pyramid;
}

function halve(size: Size, from: Uint8Array | Int16Array, step: number): Greys {
  const width = size.width >> 1;
  const height = size.height >> 1;
  const row = size.width * step;
  const levels = new Int16Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0, at = 2 * y * row; x < width; x++, at += 2 * step)
      levels[y * width + x] =
        (from[at]! + from[at + step]! + from[at + row]! + from[at + row + step]! + 2) >> 2;
  return { width, height, levels };
}

/** How far the scenery moved, in the pixels of `video`, or "cut" where the views show different scenes. */
export function sceneChange(earlier: View, later: View, video: Size): Point | "cut" {
  const [before, after] = [earlier.pyramid, later.pyramid];
  const sceneryOf = ({ pyramid, objects }: View) =>
    pyramid.map((greys) => without(objects, greys, greys.width / video.width));
  const [from, to] = [sceneryOf(earlier), sceneryOf(later)];
  const costAt = (level: number) => (x: number, y: number) => mismatch(from[level]!, to[level]!, x, y);

  const top = after.length - 1;
  const reach = { x: Math.floor(after[top]!.width * REACH), y: Math.floor(after[top]!.height * REACH) };
  let shift = cheapestNear(STILL, reach, costAt(top));
  // Either may hold: a close object can fill the picture, and the scenery left between objects can be little.
  const likeness = Math.max(
    correlation(before[top]!, after[top]!, shift),
    correlation(from[top]!, to[top]!, shift),
  );
  if (likeness < SAME_SCENE) return "cut";
  for (let level = top - 1; level >= 0; level--)
    shift = cheapestNear({ x: 2 * shift.x, y: 2 * shift.y }, { x: 1, y: 1 }, costAt(level));

  const cost = costAt(0);
  const { x, y } = shift;
  const least = cost(x, y);
  if (least >= CONVINCING * cost(0, 0) - LEAST_GAIN) return STILL;
  const between = (left: number, right: number) =>
    left > least && right > least ? (left - right) / (2 * (Math.max(left, right) - least)) : 0;
  return {
    x: ((x + between(cost(x - 1, y), cost(x + 1, y))) * video.width) / after[0]!.width,
    y: ((y + between(cost(x, y - 1), cost(x, y + 1))) * video.height) / after[0]!.height,
  };
}

function cheapestNear(middle: Point, reach: Point, cost: (x: number, y: number) => number): Point {
  let [best, least] = [middle, cost(middle.x, middle.y)];
  for (let y = middle.y - reach.y; y <= middle.y + reach.y; y++)
    for (let x = middle.x - reach.x; x <= middle.x + reach.x; x++) {
      const here = cost(x, y);
      if (here < least) [best, least] = [{ x, y }, here];
    }
  return best;
}

function without(objects: Box[], greys: Greys, scale: number): Greys {
  const levels = greys.levels.slice();
  const within = (at: number, side: number) => Math.min(Math.max(Math.round(at * scale), 0), side);
  for (const { x, y, width, height } of objects) {
    const [left, right] = [within(x, greys.width), within(x + width, greys.width)];
    for (let row = within(y, greys.height); row < within(y + height, greys.height); row++)
      levels.fill(HIDDEN, row * greys.width + left, row * greys.width + right);
  }
  return { width: greys.width, height: greys.height, levels };
}

/** The mean difference of the pixels that a shift lays on each other. */
function mismatch(
  { levels: from }: Greys,
  { levels: to, width, height }: Greys,
  dx: number,
  dy: number,
): number {
  const stride = Math.ceil(Math.sqrt((width * height) / COMPARED_PIXELS));
  const left = Math.ceil(Math.max(dx, 0) / stride) * stride;
  const right = width + Math.min(dx, 0);
  const back = dy * width + dx;
  let sum = OUTLIER;
  let count = 1;
  for (let y = Math.ceil(Math.max(dy, 0) / stride) * stride; y < height + Math.min(dy, 0); y += stride)
    for (let at = y * width + left; at < y * width + right; at += stride) {
      if (to[at] === HIDDEN || from[at - back] === HIDDEN) continue;
      sum += Math.min(Math.abs(to[at]! - from[at - back]!), OUTLIER);
      count++;
    }
  return sum / count;
}

function correlation(from: Greys, { levels, width, height }: Greys, shift: Point): number {
  let [count, a, b, aa, bb, ab] = [0, 0, 0, 0, 0, 0];
  for (let y = Math.max(shift.y, 0); y < height + Math.min(shift.y, 0); y++)
    for (let x = Math.max(shift.x, 0); x < width + Math.min(shift.x, 0); x++) {
      const first = from.levels[(y - shift.y) * width + x - shift.x]!;
      const second = levels[y * width + x]!;
      if (first === HIDDEN || second === HIDDEN) continue;
      count++;
      a += first;
      b += second;
      aa += first * first;
      bb += second * second;
      ab += first * second;
    }
  if (count === 0) return 1;
  const spread = (products: number, one: number, other: number) =>
    (products - (one * other) / count) / count + BLANK;
  return spread(ab, a, b) / Math.sqrt(spread(aa, a, a) * spread(bb, b, b));
}
