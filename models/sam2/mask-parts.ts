import { area, sharedArea, type Box } from "../../shared/box.ts";
import { MASK_STRIDE } from "./layers.ts";

/** A connected piece of a mask. Its box is in the pixels of the mask's picture. */
interface MaskPart {
  box: Box;
  cells: number[];
}

/** Pieces smaller than this share of the largest are specks. */
const SPECK = 0.1;

/** A mask's pieces. An edge lies where the line between two cells' logits crosses `level`. */
function partsOf(logits: Float32Array, level: number): MaskPart[] {
  const side = Math.sqrt(logits.length);
  const visited = new Uint8Array(logits.length);
  const parts: MaskPart[] = [];
  for (let seed = 0; seed < logits.length; seed++) {
    if (visited[seed] || !(logits[seed]! > level)) continue;
    let [left, top, right, bottom] = [side, side, 0, 0];
    const cells = [seed];
    visited[seed] = 1;
    for (const cell of cells) {
      const [column, row, logit] = [cell % side, Math.floor(cell / side), logits[cell]!];
      const reach = (step: number, atBorder: boolean) =>
        atBorder ? 0.5 : (logit - level) / (logit - Math.min(logits[cell + step]!, level));
      left = Math.min(left, column + 0.5 - reach(-1, column === 0));
      right = Math.max(right, column + 0.5 + reach(1, column === side - 1));
      top = Math.min(top, row + 0.5 - reach(-side, row === 0));
      bottom = Math.max(bottom, row + 0.5 + reach(side, row === side - 1));
      for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, side - 1); y++)
        for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, side - 1); x++) {
          const next = y * side + x;
          if (visited[next] || !(logits[next]! > level)) continue;
          visited[next] = 1;
          cells.push(next);
        }
    }
    const [x, y, width, height] = [left, top, right - left, bottom - top].map((at) => at * MASK_STRIDE);
    parts.push({ cells, box: { x: x!, y: y!, width: width!, height: height! } });
  }
  return parts;
}

function around(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

const ERASED = -10;

export interface Shape {
  box: Box;
  /** The mask, less the pieces that are not the object. */
  logits: Float32Array;
}

interface Reading {
  /** The area up to which lesser pieces may stretch the box. */
  largest?: number;
  /** The logit above which a cell counts. */
  level?: number;
  /** Where the object was. A piece there counts as so many times larger. */
  expected?: Box;
}

const EXPECTED_WEIGHT = 5;

/**
 * The object in a mask: the largest piece, and those others that stretch its box little. So an
 * object cut up by something in front stays whole, and a look-alike nearby is left out. Null for an empty mask.
 */
export function shapeIn(
  mask: Float32Array,
  { largest = Infinity, level = 0, expected }: Reading = {},
): Shape | null {
  const weightOf = ({ box, cells }: MaskPart) =>
    cells.length * (expected && sharedArea(box, expected) > 0 ? EXPECTED_WEIGHT : 1);
  const [main, ...others] = partsOf(mask, level).sort((a, b) => weightOf(b) - weightOf(a));
  if (!main) return null;
  const shape = { box: main.box, logits: mask.slice() };
  for (const { box, cells } of others) {
    const joined = around(shape.box, box);
    if (cells.length >= SPECK * main.cells.length && area(joined) <= Math.max(largest, area(shape.box)))
      shape.box = joined;
    else for (const cell of cells) shape.logits[cell] = ERASED;
  }
  return shape;
}

/** Logits that rise through 0 at the box's edges, so that the lesser of these and a mask's is the mask inside it. */
export function boxLogits({ x, y, width, height }: Box, side: number): Float32Array {
  return new Float32Array(side * side).map((_, cell) => {
    const [across, down] = [
      ((cell % side) + 0.5) * MASK_STRIDE,
      (Math.floor(cell / side) + 0.5) * MASK_STRIDE,
    ];
    return 2 * Math.min(across - x, x + width - across, down - y, y + height - down);
  });
}
