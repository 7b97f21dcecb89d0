import { area, clip, contains, iou, sharedArea, type Box, type Point } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { meanColour } from "../crop.ts";
import { centreWithin, intoWindow, outOfWindow, squareOn } from "../search-window.ts";
import { cornersOf, type Prompt } from "./mask-decoder.ts";
import { shapeIn } from "./mask-parts.ts";
import type { Sam2 } from "./sam2.ts";
import { searchSide, view } from "./view.ts";

/** The window's side in sizes of the object. Nothing moves here, so it can be tighter than a search. */
const FACTOR = 2;
/** The sides of the windows in which a click is tried, as shares of the picture's longer side. */
const CLICK_WINDOWS = [1, 0.35, 0.12];
/** A mask that the model rates lower than this is no object. */
const LEAST_OVERLAP = 0.4;

interface Candidate {
  box: Box;
  overlap: number;
}

/** The boxes of the masks for a prompt, which is in the picture's pixels. */
async function candidates(sam: Sam2, picture: Picture, window: Box, prompt: Prompt): Promise<Candidate[]> {
  const encoded = await view(sam, picture, window, meanColour(picture));
  const placed = prompt.map((point) => ({
    ...point,
    ...intoWindow({ ...point, width: 0, height: 0 }, window, sam.size),
  }));
  return (await sam.segment(encoded, placed)).masks.flatMap(({ logits, overlap }) => {
    const shape = shapeIn(logits);
    const box = shape && clip(outOfWindow(shape.box, window, sam.size), picture);
    return box && overlap > LEAST_OVERLAP ? [{ box, overlap }] : [];
  });
}

const best = (all: Candidate[], rate: (candidate: Candidate) => number) =>
  all.toSorted((a, b) => rate(b) - rate(a))[0]?.box ?? null;

async function tighten(sam: Sam2, picture: Picture, hint: Box): Promise<Box | null> {
  const loose = clip(hint, picture);
  if (!loose) return null;
  const window = squareOn(centreWithin(loose, picture), searchSide(loose, FACTOR));
  const found = await candidates(sam, picture, window, cornersOf(loose));
  return best(
    found,
    ({ box, overlap }) => overlap + sharedArea(box, loose) / area(box) + 0.25 * iou(box, loose),
  );
}

/** A click does not tell the object's size, so it is tried at several. A mask that leaves the window is scenery. */
async function aroundPoint(sam: Sam2, picture: Picture, point: Point): Promise<Box | null> {
  if (!contains({ x: 0, y: 0, width: picture.width, height: picture.height }, point)) return null;
  const found: Candidate[] = [];
  for (const share of CLICK_WINDOWS) {
    const window = squareOn(point, share * Math.max(picture.width, picture.height));
    const inner = squareOn(point, 0.94 * window.width);
    const all = await candidates(sam, picture, window, [{ ...point, kind: "inside" }]);
    found.push(
      ...all.filter(({ box }) => contains(box, point) && sharedArea(box, inner) > 0.999 * area(box)),
    );
  }
  const support = (box: Box) =>
    found.reduce((sum, other) => sum + other.overlap * iou(box, other.box) ** 2, 0);
  const rough = best(found, ({ box, overlap }) => overlap + 0.1 * support(box));
  return rough && ((await tighten(sam, picture, rough)) ?? rough);
}

export const outline = (sam: Sam2, picture: Picture, hint: Point | Box): Promise<Box | null> =>
  "width" in hint ? tighten(sam, picture, hint) : aroundPoint(sam, picture, hint);
