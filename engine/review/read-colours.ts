import { appearanceOf } from "../../shared/linking/appearance.ts";
import { sizeWithin } from "../../shared/linking/size-within.ts";
import type { Anchor } from "../../shared/project/records.ts";
import type { FrameSource, Picture } from "../../shared/video.ts";

/** Enough to tell the colours of a distant person. */
const GLANCE_PIXELS = 960 * 540;

/** The colours of places that are in frame order. */
export async function readColours(video: FrameSource, places: readonly Anchor[]): Promise<number[][]> {
  const size = sizeWithin(video.info, GLANCE_PIXELS);
  const colours: number[][] = [];
  let picture: Picture | undefined;
  for (const [index, place] of places.entries()) {
    if (place.frame !== places[index - 1]?.frame) picture = await video.read(place.frame, size);
    colours.push(appearanceOf(place, picture!, video.info));
  }
  return colours;
}
