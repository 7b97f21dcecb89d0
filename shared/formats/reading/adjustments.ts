import type { Row } from "../row.ts";

/** What the user knows better than the file. */
export interface Adjustments {
  /** What the file calls the first pixel. */
  pixelOrigin?: 0 | 1;
  /** Added to every frame. */
  frameOffset?: number;
  /** Multiplies every coordinate, for boxes drawn on a smaller or larger copy of the video. */
  scale?: number;
}

/** `assumedOrigin` is the `pixelOrigin` of the row's sequence. */
export function adjustRow(row: Row, assumedOrigin: 0 | 1, adjustments: Adjustments): Row {
  const { pixelOrigin = assumedOrigin, frameOffset = 0, scale = 1 } = adjustments;
  const shift = assumedOrigin - pixelOrigin;
  return {
    ...row,
    frame: row.frame + frameOffset,
    x: (row.x + shift) * scale,
    y: (row.y + shift) * scale,
    width: row.width * scale,
    height: row.height * scale,
  };
}
