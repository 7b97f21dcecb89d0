import { area, clip, type Box, type Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { crop, type Colour } from "../crop.ts";
import { intoWindow } from "../search-window.ts";
import type { Encoded, Segmenter } from "./sam2.ts";

/** A smaller window would hold too few pixels to show anything. */
const SMALLEST_SIDE = 32;
/** Leaves room at the ends of a long, thin object. */
const LEAST_FACTOR = 1.5;

export const searchSide = (object: Size, factor: number): number =>
  Math.max(
    factor * Math.sqrt(area(object)),
    LEAST_FACTOR * Math.max(object.width, object.height),
    SMALLEST_SIDE,
  );

function paintOver({ width, height, data }: Picture, box: Box, colour: Colour): void {
  const part = clip(box, { width, height });
  if (!part) return;
  for (let y = Math.floor(part.y); y < part.y + part.height; y++)
    for (let x = Math.floor(part.x); x < part.x + part.width; x++) data.set(colour, 4 * (y * width + x));
}

/** Encodes a square window of the picture. What lies outside the picture or in a `blanked` box is `fill`. */
export function view(
  sam: Segmenter,
  picture: Picture,
  window: Box,
  fill: Colour,
  blanked: readonly Box[] = [],
): Promise<Encoded> {
  const cropped = crop(picture, window, { width: sam.size, height: sam.size }, { fill, sampling: "area" });
  for (const box of blanked) paintOver(cropped, intoWindow(box, window, sam.size), fill);
  return sam.encode(cropped);
}
