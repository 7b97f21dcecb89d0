import { area, clip, contains, iou, type Box, type Point } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { meanColour } from "../crop.ts";
import { centreWithin, intoWindow, outOfWindow, squareOn } from "../search-window.ts";
import { bestBy, shapesFor, shapesInBox } from "./prompted-shapes.ts";
import type { Segmenter } from "./sam2.ts";
import { isCutOff } from "./search.ts";
import { searchSide, view } from "./view.ts";

/** The window's side in sizes of the loose box. */
const FACTOR = 3;
const INSETS = [0, 0.07, 0.14];
/** The sides of the windows in which a click is tried, as shares of the picture's longer side. */
const CLICK_WINDOWS = [1, 0.35, 0.14];
/** A shape of lower quality is no object. */
const LEAST_QUALITY = 0.7;
/** How far a larger shape is preferred, since a click more often means an object than a part of it. */
const WHOLENESS = 0.075;

async function tighten(sam: Segmenter, picture: Picture, hint: Box, insets = INSETS): Promise<Box | null> {
  const loose = clip(hint, picture);
  if (!loose) return null;
  const window = squareOn(centreWithin(loose, picture), searchSide(loose, FACTOR));
  const drawn = intoWindow(loose, window, sam.size);
  const shapes = await shapesInBox(sam, await view(sam, picture, window, meanColour(picture)), drawn, insets);
  const best = bestBy(
    shapes.filter(({ quality }) => quality > LEAST_QUALITY),
    ({ box, quality }) => quality + 0.25 * iou(box, drawn),
  );
  return best ? clip(outOfWindow(best.box, window, sam.size), picture) : null;
}

/** A click does not tell the object's size, so it is tried at several. A shape that leaves the window is scenery. */
async function aroundPoint(sam: Segmenter, picture: Picture, point: Point): Promise<Box | null> {
  if (!contains({ x: 0, y: 0, width: picture.width, height: picture.height }, point)) return null;
  const fill = meanColour(picture);
  const found: { box: Box; quality: number }[] = [];
  for (const share of CLICK_WINDOWS) {
    const window = squareOn(point, share * Math.max(picture.width, picture.height));
    const click = { x: sam.size / 2, y: sam.size / 2, kind: "inside" } as const;
    for (const shape of await shapesFor(sam, await view(sam, picture, window, fill), [click])) {
      const box = outOfWindow(shape.box, window, sam.size);
      if (contains(box, point) && !isCutOff(box, window) && area(box) < area(picture) / 2)
        found.push({ ...shape, box });
    }
  }
  const support = (box: Box) =>
    found.reduce((sum, other) => sum + other.quality * iou(box, other.box) ** 2, 0);
  const rough = bestBy(
    found,
    ({ box, quality }) => quality + 0.05 * support(box) + WHOLENESS * Math.log(area(box)),
  );
  if (!rough) return null;
  return (
    (await tighten(sam, picture, rough.box, [0])) ??
    (rough.quality > LEAST_QUALITY ? clip(rough.box, picture) : null)
  );
}

export const outline = (sam: Segmenter, picture: Picture, hint: Point | Box): Promise<Box | null> =>
  "width" in hint ? tighten(sam, picture, hint) : aroundPoint(sam, picture, hint);
