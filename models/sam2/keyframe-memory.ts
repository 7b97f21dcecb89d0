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

/** Remembers the mask that fills the keyframe's box best and that the model is surest of. */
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
  const fits = (await sam.segment(encoded, cornersOf(drawn))).masks.map((mask) => {
    const shape = shapeIn(mask.logits);
    return { ...mask, shape, fit: shape ? iou(shape.box, drawn) : 0 };
  });
  const { shape, fit, pointer } = fits.reduce((a, b) =>
    b.fit + 0.5 * b.overlap > a.fit + 0.5 * a.overlap ? b : a,
  );
  const { box, logits } =
    shape && fit >= LEAST_FIT ? shape : { box: drawn, logits: boxLogits(drawn, sam.size / MASK_STRIDE) };
  return {
    map: await sam.memorise(encoded, logits, true),
    pointer,
    box: outOfWindow(box, window, sam.size),
    fill,
  };
}
