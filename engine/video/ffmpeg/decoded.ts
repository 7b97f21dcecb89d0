import { AV_FRAME_DATA_DISPLAYMATRIX, type AVPixelFormat } from "node-av/constants";
import { avImageGetBufferSize, type Frame } from "node-av/lib";
import type { Size } from "../../../shared/box.ts";

/** What makes a stored picture upright, in this order. */
export interface Turn {
  transpose: boolean;
  flipX: boolean;
  flipY: boolean;
}

export const NO_TURN: Turn = { transpose: false, flipX: false, flipY: false };

/** A picture as its codec gave it. The pixels lie outside JavaScript's heap: whoever holds it frees them. */
export interface Decoded {
  pixels: Frame;
  turn: Turn;
}

/** From the display matrix, in which FFmpeg gives a video's rotation and an image's EXIF orientation. */
export function turnOf(pixels: Frame): Turn {
  const matrix = pixels.getSideData(AV_FRAME_DATA_DISPLAYMATRIX);
  if (!matrix) return NO_TURN;
  // The matrix takes (x, y) to (ax + cy, bx + dy).
  const at = (cell: number) => matrix.readInt32LE(cell * 4);
  const [a, b, c, d] = [at(0), at(1), at(3), at(4)];
  return Math.abs(b) > Math.abs(a)
    ? { transpose: true, flipX: c < 0, flipY: b < 0 }
    : { transpose: false, flipX: a < 0, flipY: d < 0 };
}

/** A stored size as it is when upright, or the reverse. */
export const turned = ({ width, height }: Size, turn: Turn): Size =>
  turn.transpose ? { width: height, height: width } : { width, height };

export const uprightSize = ({ pixels, turn }: Decoded): Size => turned(pixels, turn);

export const bytesOf = ({ pixels }: Decoded): number =>
  avImageGetBufferSize(pixels.format as AVPixelFormat, pixels.width, pixels.height, 1);

/** Another hold on the same pixels, to be freed on its own. */
export function share({ pixels, turn }: Decoded): Decoded {
  const copy = pixels.clone();
  if (!copy) throw new Error("There is not enough memory for a frame.");
  return { pixels: copy, turn };
}
