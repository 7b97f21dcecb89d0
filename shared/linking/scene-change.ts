import type { Box, Point, Size } from "../box.ts";
import type { Picture } from "../video.ts";

interface Greys extends Size {
  levels: Float32Array;
}

/** A picture in grey, at ever smaller sizes. */
export type Pyramid = Greys[];

const SMALLEST_SIDE = 16;
/** The longest shift that is found, as a share of the picture. */
const REACH = 0.25;
/** Greater differences count no more than this many grey levels, so that moving objects are outvoted. */
const OUTLIER = 24;
/** A shift must cut the difference to this share of what it is with none. Higher mistakes noise for shake. */
const CONVINCING = 0.9;
/** Pictures that correlate less than this show different scenes. Higher cuts at whip pans too. */
const SAME_SCENE = 0.45;
/** Added to both variances, in grey levels squared, so that blank pictures are alike whatever their noise. */
const BLANK = 30;

export function pyramidOf({ width, height, data }: Picture): Pyramid {
  const green = (at: number) => data[4 * at + 1]!;
  const pyramid = [halve({ width, height }, green)];
  for (let top = pyramid[0]!; Math.min(top.width, top.height) >= 2 * SMALLEST_SIDE; top = pyramid.at(-1)!)
    pyramid.push(halve(top, (at) => top.levels[at]!));
  return pyramid;
}

function halve(from: Size, level: (at: number) => number): Greys {
  const [width, height] = [from.width >> 1, from.height >> 1];
  const levels = new Float32Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0, at = 2 * y * from.width; x < width; x++, at += 2)
      levels[y * width + x] =
        (level(at) + level(at + 1) + level(at + from.width) + level(at + from.width + 1)) / 4;
  return { width, height, levels };
}

/**
 * How far the scenery moved from one picture to the next, or "cut" where they show different scenes.
 * `objects` are left out, as they move by themselves. They and the result are in the pixels of `video`.
 */
export function sceneChange(before: Pyramid, after: Pyramid, objects: Box[], video: Size): Point | "cut" {
  let shift = { x: 0, y: 0 };
  for (let level = after.length - 1; ; level--) {
    const [from, to] = [before[level]!, after[level]!];
    const cost = mismatch(from, without(objects, to, to.width / video.width));
    const coarsest = level === after.length - 1;
    const reach = (side: number) => (coarsest ? Math.floor(side * REACH) : 1);
    shift = cheapestNear({ x: 2 * shift.x, y: 2 * shift.y }, reach(to.width), reach(to.height), cost);
    if (
      coarsest &&
      Math.max(correlation(from, to, shift), correlation(from, to, { x: 0, y: 0 })) < SAME_SCENE
    )
      return "cut";
    if (level > 0) continue;

    const { x, y } = shift;
    const least = cost(x, y);
    if (least >= CONVINCING * cost(0, 0)) return { x: 0, y: 0 };
    const between = (left: number, right: number) =>
      left >= least && right > least ? (left - right) / (2 * (Math.max(left, right) - least)) : 0;
    return {
      x: ((x + between(cost(x - 1, y), cost(x + 1, y))) * video.width) / to.width,
      y: ((y + between(cost(x, y - 1), cost(x, y + 1))) * video.height) / to.height,
    };
  }
}

type Cost = (x: number, y: number) => number;

function cheapestNear(middle: Point, across: number, down: number, cost: Cost): Point {
  let [best, least] = [middle, cost(middle.x, middle.y)];
  for (let y = middle.y - down; y <= middle.y + down; y++)
    for (let x = middle.x - across; x <= middle.x + across; x++) {
      const here = cost(x, y);
      if (here < least) [best, least] = [{ x, y }, here];
    }
  return best;
}

function without(objects: Box[], greys: Greys, scale: number): Greys {
  const levels = greys.levels.slice();
  const column = (x: number) => Math.min(Math.max(Math.round(x * scale), 0), greys.width);
  for (const { x, y, width, height } of objects)
    for (
      let row = Math.max(Math.round(y * scale), 0);
      row < Math.min((y + height) * scale, greys.height);
      row++
    )
      levels.fill(NaN, row * greys.width + column(x), row * greys.width + column(x + width));
  return { ...greys, levels };
}

/** Calls `visit` with the levels of a few thousand pixels that the shift lays on each other. */
function eachPair(
  from: Greys,
  to: Greys,
  dx: number,
  dy: number,
  visit: (a: number, b: number) => void,
): void {
  const { width, height } = to;
  const stride = Math.ceil(Math.sqrt((width * height) / 8000));
  const start = (shift: number) => Math.ceil(Math.max(shift, 0) / stride) * stride;
  for (let y = start(dy); y < height + Math.min(dy, 0); y += stride)
    for (let x = start(dx); x < width + Math.min(dx, 0); x += stride) {
      const level = to.levels[y * width + x]!;
      if (!Number.isNaN(level)) visit(from.levels[(y - dy) * width + x - dx]!, level);
    }
}

function mismatch(from: Greys, to: Greys): Cost {
  return (x, y) => {
    let [sum, count] = [OUTLIER, 1];
    eachPair(from, to, x, y, (a, b) => {
      sum += Math.min(Math.abs(a - b), OUTLIER);
      count++;
    });
    return sum / count;
  };
}

function correlation(from: Greys, to: Greys, { x, y }: Point): number {
  let [count, a, b, aa, bb, ab] = [0, 0, 0, 0, 0, 0];
  eachPair(from, to, x, y, (first, second) => {
    count++;
    a += first;
    b += second;
    aa += first * first;
    bb += second * second;
    ab += first * second;
  });
  const spread = (product: number, one: number, other: number) =>
    (product - (one * other) / count) / count + BLANK;
  return spread(ab, a, b) / Math.sqrt(spread(aa, a, a) * spread(bb, b, b));
}
