import type { Point } from "../../shared/box.ts";
import { blobOf, type Blob } from "./blob.ts";

/** Two ellipses must cover less than this share of the area of one. At 1, a large solid object is cut in half. */
const WORTH_SPLITTING = 0.97;
const MOST_POINTS = 200;
const ROUNDS = 6;

/** A Gaussian over positions. */
interface Ellipse extends Point {
  xx: number;
  xy: number;
  yy: number;
  area: number;
}

/** The two objects that a blob is made of, or null where two ellipses fit it hardly better than one. */
export function splitBlob(blob: Blob, width: number): [Blob, Blob] | null {
  const pointOf = (at: number): Point => ({ x: at % width, y: Math.floor(at / width) });
  const every = Math.ceil(blob.pixels.length / MOST_POINTS);
  const points = blob.pixels.filter((_, index) => index % every === 0).map(pointOf);
  const whole = ellipseOf(points);

  let best: [Ellipse, Ellipse] | null = null;
  let least = WORTH_SPLITTING * whole.area;
  for (const angle of [0, 0.25, 0.5, 0.75].map((turn) => turn * Math.PI)) {
    let side = ({ x, y }: Point) => (x - whole.x) * Math.cos(angle) + (y - whole.y) * Math.sin(angle) > 0;
    for (let round = 0; round < ROUNDS; round++) {
      const [ones, others] = [points.filter(side), points.filter((point) => !side(point))];
      if (Math.min(ones.length, others.length) < points.length / 4) break;
      const [one, other] = [ellipseOf(ones), ellipseOf(others)];
      if (one.area + other.area < least) [best, least] = [[one, other], one.area + other.area];
      side = (point) => misfit(one, point) < misfit(other, point);
    }
  }
  if (!best) return null;

  const parts: [number[], number[]] = [[], []];
  for (const at of blob.pixels)
    parts[misfit(best[0], pointOf(at)) < misfit(best[1], pointOf(at)) ? 0 : 1].push(at);
  if (parts.some((pixels) => pixels.length === 0)) return null;
  return [blobOf(parts[0], blob.contrast, width), blobOf(parts[1], blob.contrast, width)];
}

function ellipseOf(points: Point[]): Ellipse {
  const average = (value: (point: Point) => number) =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [x, y] = [average((point) => point.x), average((point) => point.y)];
  const xx = 0.5 + average((point) => (point.x - x) ** 2);
  const yy = 0.5 + average((point) => (point.y - y) ** 2);
  const xy = average((point) => (point.x - x) * (point.y - y));
  return { x, y, xx, xy, yy, area: Math.sqrt(xx * yy - xy * xy) };
}

function misfit({ x, y, xx, xy, yy, area }: Ellipse, point: Point): number {
  const dx = point.x - x;
  const dy = point.y - y;
  return (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / (area * area) + 2 * Math.log(area);
}
