import { clip, iou, type Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { meanColour, type Colour } from "../crop.ts";
import { centreWithin, intoWindow, outOfWindow, squareOn } from "../search-window.ts";
import { MASK_STRIDE, WIDTH } from "./layers.ts";
import { boxLogits, shapeIn } from "./mask-parts.ts";
import { bestBy, shapesInBox } from "./prompted-shapes.ts";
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
const INSETS = [0, 0.08];

/** Remembers the mask that best combines filling the keyframe's box with being a clean one. */
export async function memoriseKeyframe(
  sam: Sam2,
  picture: Picture,
  keyframe: Box,
  factor: number,
): Promise<KeyframeMemory> {
  const visible = clip(keyframe, picture) ?? keyframe;
  const window = squareOn(centreWithin(visible, picture), searchSide(visible, factor));
  const drawn = intoWindow(visible, window, sam.size);
  const fill = meanColour(picture);
  const encoded = await view(sam, picture, window, fill);
  const shapes = await shapesInBox(sam, encoded, drawn, INSETS);
  const best = bestBy(shapes, ({ box, quality }) => iou(box, drawn) + quality);
  const inside = boxLogits(drawn, sam.size / MASK_STRIDE);
  // What spills over the drawn box is not the object, and would be taken for it on every later frame.
  const trimmed = best && shapeIn(best.logits.map((logit, cell) => Math.min(logit, inside[cell]!)));
  const { box, logits } =
    trimmed && iou(trimmed.box, drawn) >= LEAST_FIT ? trimmed : { box: drawn, logits: inside };
  const pointer = best?.pointer ?? new Float32Array(WIDTH);
  return {
    map: await sam.memorise(encoded, logits, true),
    pointer,
    box: outOfWindow(box, window, sam.size),
    fill,
  };
}
