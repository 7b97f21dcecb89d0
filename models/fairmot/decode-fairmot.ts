import { rowOf } from "../graph/tensor.ts";
import { peaksOf } from "../heat-peaks.ts";
import type { Decode } from "../joint/decode.ts";
import { STRIDE } from "./fairmot-network.ts";

const MOST_OBJECTS = 500;

export const decodeFairmot: Decode = async ({ maps, headsAt }, threshold) => {
  const peaks = peaksOf(maps.heat!, threshold).slice(0, MOST_OBJECTS);
  const { edges, offset, embedding } = await headsAt(peaks.map(({ cell }) => cell));
  return peaks.map(({ row, column, score }, index) => {
    const [left = 0, top = 0, right = 0, bottom = 0] = rowOf(edges!, index);
    const [dx = 0, dy = 0] = rowOf(offset!, index);
    return {
      x: STRIDE * (column + dx - left),
      y: STRIDE * (row + dy - top),
      width: STRIDE * (left + right),
      height: STRIDE * (top + bottom),
      score,
      embedding: rowOf(embedding!, index),
    };
  });
};
