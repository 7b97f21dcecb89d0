import { iou, mix, type Box, type Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { toUnitLength } from "../../shared/linking/embeddings.ts";
import { sigmoid } from "../../shared/linking/statistics.ts";
import { distinctDetections, LOWEST_SCORE } from "../distinct-detections.ts";
import { rowOf, type Tensor } from "../graph/tensor.ts";
import { peaksOf } from "../heat-peaks.ts";
import type { HeadOutputs } from "./heads.ts";
import { STRIDE } from "./layout.ts";

const MAX_OVERLAP = 0.5;
/** A dish of cells holds hundreds. More than this is noise, on which suppression and linking would take long. */
const MOST_OBJECTS = 2000;
/** The focal loss is content with background at 0.1 and objects at 0.6. This spreads its log odds to other detectors'. */
const calibrated = (logit: number) => 2 * logit + 1;
const AROUND = [-1, 0, 1];

/** The heads' maps as objects, in the pixels of `video`. */
export function decodeLearned(maps: HeadOutputs<Tensor>, labels: string[], video: Size): Detection[] {
  const [, rows = 0, columns = 0] = maps.heat.shape;
  const [across, down] = [video.width / columns, video.height / rows];
  const heat = new Float32Array(rows * columns).map((_, cell) =>
    calibrated(Math.max(...rowOf(maps.heat, cell))),
  );

  function boxAt(row: number, column: number): Box {
    const cell = row * columns + column;
    const [left = 0, top = 0, right = 0, bottom = 0] = rowOf(maps.edges, cell).map((side) => side / STRIDE);
    const [x = 0, y = 0] = rowOf(maps.offset, cell);
    const [width, height] = [across * (left + right), down * (top + bottom)];
    return { x: across * (column + x - left), y: down * (row + y - top), width, height };
  }

  const peaks = peaksOf({ shape: [1, 1, rows, columns], data: heat }, LOWEST_SCORE).slice(0, MOST_OBJECTS);
  const found = peaks.map(({ cell, row, column, score }) => {
    // The cells around a centre were taught its box too, and their mean is steadier than any one.
    const own = boxAt(row, column);
    let [box, votes] = [own, 0];
    for (const y of AROUND.map((step) => row + step).filter((y) => y >= 0 && y < rows))
      for (const x of AROUND.map((step) => column + step).filter((x) => x >= 0 && x < columns)) {
        const [other, vote] = [boxAt(y, x), sigmoid(heat[y * columns + x]!)];
        if (iou(own, other) > MAX_OVERLAP) box = mix(box, other, vote / (votes += vote) || 0);
      }
    const logits = rowOf(maps.heat, cell);
    const label = labels[logits.indexOf(Math.max(...logits))]!;
    return { ...box, score, label, embedding: toUnitLength(rowOf(maps.embedding, cell).slice()) };
  });
  return distinctDetections(
    found.filter(({ width, height }) => Number.isFinite(width + height)),
    MAX_OVERLAP,
  );
}
