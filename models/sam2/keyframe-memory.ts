import { clip, iou, type Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { meanColour, type Colour } from "../crop.ts";
import { centreWithin, intoWindow, outOfWindow, squareOn } from "../search-window.ts";
import { MASK_STRIDE } from "./layers.ts";
import { cornersOf } from "./mask-decoder.ts";
import { boxLogits, shapeIn } from "./mask-parts.ts";
import type { Sam2 } from "./sam2.ts";
import { searchSide, view } from "./view.ts";

export interface Memory {
  map: Float32Array;
  pointer: Float32Array;
}

export interface KeyframeMemory extends Memory {
  /** Around the mask, in the video's pixels. */
  box: Box;
  /** The frame's mean colour. */
  fill: Colour;
}

/** A mask whose box overlaps the drawn one less than this shows something else, and the whole box stands in. */
const LEAST_FIT = 0.25;
/** Every later frame leans on this mask, so it is cut in a tighter window than the search, with more detail. */
const CLOSE_FACTOR = 2;

/** Of the masks for a box prompt, the one that fills the box best and that the model is surest of. */
async function segmentBox(sam: Sam2, picture: Picture, box: Box, factor: number, fill: Colour) {
  const window = squareOn(centreWithin(box, picture), searchSide(box, factor));
  const drawn = intoWindow(box, window, sam.size);
  const encoded = await view(sam, picture, window, fill);
  const fits = (await sam.segment(encoded, cornersOf(drawn))).masks.map((mask) => {
    const shape = shapeIn(mask.logits);
    return { ...mask, shape, fit: shape ? iou(shape.box, drawn) : 0 };
  });
  const { shape, fit, pointer } = fits.reduce((a, b) =>
    b.fit + 0.5 * b.overlap > a.fit + 0.5 * a.overlap ? b : a,
  );
  const whole = { box: drawn, logits: boxLogits(drawn, sam.size / MASK_STRIDE) };
  return { window, encoded, pointer, ...(shape && fit >= LEAST_FIT ? shape : whole) };
}

/** A mask as it is in a window on the same centre that is `zoom` times as wide. */
function zoomedOut(logits: Float32Array, zoom: number): Float32Array {
  const side = Math.sqrt(logits.length);
  const from = (cell: number) => (cell + 0.5 - side / 2) * zoom + side / 2 - 0.5;
  const at = (x: number, y: number) =>
    Math.min(x, y) < 0 || Math.max(x, y) >= side ? -10 : logits[y * side + x]!;
  return logits.map((_, cell) => {
    const [x, y] = [from(cell % side), from(Math.floor(cell / side))];
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const row = (row: number) => at(left, row) + (x - left) * (at(left + 1, row) - at(left, row));
    return row(top) + (y - top) * (row(top + 1) - row(top));
  });
}

export async function memoriseKeyframe(
  sam: Sam2,
  picture: Picture,
  keyframe: Box,
  factor: number,
): Promise<KeyframeMemory> {
  const visible = clip(keyframe, picture) ?? keyframe;
  const fill = meanColour(picture);
  const wide = await segmentBox(sam, picture, visible, factor, fill);
  const close = await segmentBox(sam, picture, visible, Math.min(CLOSE_FACTOR, factor), fill);
  const logits = zoomedOut(close.logits, wide.window.width / close.window.width);
  return {
    map: await sam.memorise(wide.encoded, logits, true),
    pointer: wide.pointer,
    box: outOfWindow(close.box, close.window, sam.size),
    fill,
  };
}
