import { area, centre, type Point } from "../../shared/box.ts";
import type { LabelledBox } from "../../shared/learning/lesson.ts";
import type { Example } from "./example.ts";
import { STRIDE } from "./layout.ts";

/** Below this, a cell is background to an object. */
const LEAST_HEAT = 0.005;

/** What a cell near an object should say of it. */
export interface NearCell {
  object: LabelledBox;
  /** The object's centre, held inside the picture, in cells. */
  middle: Point;
  /** 1 in the cell that holds the centre. */
  heat: number;
}

export interface CellTargets {
  columns: number;
  /** By cell, row by row. Where objects meet, the warmer one has the cell. */
  near: Map<number, NearCell>;
  centres: number[];
  /** The cells that are known to hold no centre. */
  background: number[];
}

const held = (value: number, limit: number) => Math.min(Math.max(value, 0), limit - 1e-3);

/** A Gaussian for each object, as long and as wide as its box, so that thin objects side by side stay apart. */
export function cellTargets(example: Example): CellTargets {
  const [columns, rows] = [example.picture.width / STRIDE, example.picture.height / STRIDE];
  const near = new Map<number, NearCell>();
  // Where two centres share a cell, the larger object comes first and keeps it.
  for (const object of example.objects.toSorted((a, b) => area(b) - area(a))) {
    const { x, y } = centre(object);
    const middle = { x: held(x / STRIDE, columns), y: held(y / STRIDE, rows) };
    const [across, down] = [object.width, object.height].map((side) => Math.max(side / STRIDE / 6, 0.6));
    const span = (at: number, sigma: number, limit: number) =>
      [-1, 1].map((side) => Math.floor(held(at + 3.3 * side * sigma, limit)));
    const [[left, right], [top, bottom]] = [span(middle.x, across!, columns), span(middle.y, down!, rows)];
    for (let row = top!; row <= bottom!; row++)
      for (let column = left!; column <= right!; column++) {
        const distance = Math.hypot((column + 0.5 - middle.x) / across!, (row + 0.5 - middle.y) / down!);
        const isCentre = column === Math.floor(middle.x) && row === Math.floor(middle.y);
        const heat = isCentre ? 1 : Math.min(Math.exp(-(distance ** 2) / 2), 0.99);
        const cell = row * columns + column;
        if (heat > (near.get(cell)?.heat ?? LEAST_HEAT)) near.set(cell, { object, middle, heat });
      }
  }
  const isKnown = (cell: number) =>
    example.isKnown({ x: STRIDE * ((cell % columns) + 0.5), y: STRIDE * (Math.floor(cell / columns) + 0.5) });
  // An object's own middle is known, whatever lies over it.
  for (const [cell, { heat }] of near) if (heat < 0.5 && !isKnown(cell)) near.delete(cell);
  const cells = Array.from({ length: rows * columns }, (_, cell) => cell);
  return {
    columns,
    near,
    centres: [...near.keys()].filter((cell) => near.get(cell)!.heat === 1),
    background: cells.filter((cell) => !near.has(cell) && isKnown(cell)),
  };
}
