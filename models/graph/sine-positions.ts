import type { Tensor } from "./tensor.ts";

/** DETR's positional encoding. For each cell of a map: sines and cosines of its row, then of its column. */
export function sinePositions(rows: number, columns: number, channels: number): Tensor {
  const half = channels / 2;
  const waves = (count: number) =>
    Array.from({ length: count }, (_, cell) =>
      Float32Array.from({ length: half }, (_, channel) => {
        const angle = (2 * Math.PI * (cell + 1)) / (count + 1e-6) / 10_000 ** ((channel & ~1) / half);
        return channel % 2 ? Math.cos(angle) : Math.sin(angle);
      }),
    );
  const data = new Float32Array(rows * columns * channels);
  const columnWaves = waves(columns);
  for (const [row, rowWave] of waves(rows).entries())
    for (const [column, columnWave] of columnWaves.entries()) {
      data.set(rowWave, (row * columns + column) * channels);
      data.set(columnWave, (row * columns + column) * channels + half);
    }
  return { shape: [1, rows * columns, channels], data };
}
