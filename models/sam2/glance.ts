import type { Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { crop, type Colour } from "../crop.ts";

/** Cells across the object's box, and those around it whose contrast with it shows the outline. */
const CELLS = 16;
const RIM = 2;
const PATCH = CELLS + 2 * RIM;
/** How many cells the object may have moved along each axis. */
const REACH = 12;
const FIELD = PATCH + 2 * REACH;
const PLACES = 2 * REACH + 1;

/** An object's colours, less their means, at unit length. */
export type Likeness = Float32Array;

function cellsAround(picture: Picture, box: Box, side: number, fill: Colour): Uint8Array {
  const [width, height] = [(box.width * side) / CELLS, (box.height * side) / CELLS];
  const window = { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
  return crop(picture, window, { width: side, height: side }, { fill, sampling: "area" }).data;
}

/** The middle of a box is likelier to be the object than its corners are. */
const WEIGHTS = new Float32Array(PATCH ** 2).map((_, cell) => {
  const along = (at: number) => Math.sin((Math.PI * (at + 0.5)) / PATCH);
  return along(cell % PATCH) * along(Math.floor(cell / PATCH));
});
const TOTAL_WEIGHT = WEIGHTS.reduce((sum, weight) => sum + weight);

export function likenessOf(picture: Picture, box: Box, fill: Colour): Likeness {
  const cells = cellsAround(picture, box, PATCH, fill);
  const means = [0, 1, 2, 3].map(
    (colour) =>
      WEIGHTS.reduce((sum, weight, cell) => sum + weight * cells[4 * cell + colour]!, 0) / TOTAL_WEIGHT,
  );
  const centred = Float32Array.from(cells, (value, i) => value - means[i % 4]!);
  const length = Math.sqrt(centred.reduce((sum, value, i) => sum + WEIGHTS[i >> 2]! * value ** 2, 0));
  return centred.map((value, i) => (WEIGHTS[i >> 2]! * value) / (length || 1));
}

/** Weighted, normalised correlation with the patch whose first cell is `corner`. */
function correlation(likeness: Likeness, field: Uint8Array, corner: number): number {
  let [product, squares, red, green, blue] = [0, 0, 0, 0, 0];
  for (let row = 0, cell = 0; row < PATCH; row++)
    for (let column = 0, at = 4 * (corner + row * FIELD); column < PATCH; column++, cell++, at += 4) {
      const weight = WEIGHTS[cell]!;
      const r = field[at]!;
      const g = field[at + 1]!;
      const b = field[at + 2]!;
      product += r * likeness[4 * cell]! + g * likeness[4 * cell + 1]! + b * likeness[4 * cell + 2]!;
      squares += weight * (r * r + g * g + b * b);
      red += weight * r;
      green += weight * g;
      blue += weight * b;
    }
  const spread = squares - (red ** 2 + green ** 2 + blue ** 2) / TOTAL_WEIGHT;
  return spread > 1 ? product / Math.sqrt(spread) : 0;
}

/** Where a parabola through three neighbouring values peaks, from the middle one. */
const peak = (before: number, at: number, after: number) =>
  (after - before) / (4 * at - 2 * (before + after));

/** Moves a box to where the picture is most like the object. `match` is 1 for a perfect fit; null if it is out of reach. */
export function glance(
  picture: Picture,
  likeness: Likeness,
  box: Box,
  fill: Colour,
): { box: Box; match: number } | null {
  const field = cellsAround(picture, box, FIELD, fill);
  const matches = new Float32Array(PLACES ** 2).map((_, place) =>
    correlation(likeness, field, Math.floor(place / PLACES) * FIELD + (place % PLACES)),
  );
  const match = Math.max(...matches);
  const best = matches.indexOf(match);
  const [across, down] = [(best % PLACES) - REACH, Math.floor(best / PLACES) - REACH];
  if (Math.max(Math.abs(across), Math.abs(down)) === REACH) return null;
  const finer = (step: number) => peak(matches[best - step]!, match, matches[best + step]!);
  const x = box.x + ((across + finer(1)) * box.width) / CELLS;
  const y = box.y + ((down + finer(PLACES)) * box.height) / CELLS;
  return { box: { ...box, x, y }, match };
}
