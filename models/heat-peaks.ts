import { sigmoid } from "../shared/linking/statistics.ts";
import type { Tensor } from "./graph/tensor.ts";

/** Cells that no neighbour outscores, the best first. Scores are compared in single precision, where high ones tie. */
export function peaksOf({ shape: [, , rows = 0, columns = 0], data }: Tensor, threshold: number) {
  const scores = data.map(sigmoid);
  const peaks: { cell: number; row: number; column: number; score: number }[] = [];
  for (let cell = 0; cell < scores.length; cell++) {
    const score = scores[cell]!;
    if (!(score > Math.fround(threshold))) continue;
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    let highest = score;
    for (let y = Math.max(row - 1, 0); y < Math.min(row + 2, rows); y++)
      for (let x = Math.max(column - 1, 0); x < Math.min(column + 2, columns); x++)
        highest = Math.max(highest, scores[y * columns + x]!);
    if (score === highest) peaks.push({ cell, row, column, score });
  }
  return peaks.sort((a, b) => b.score - a.score);
}
