import { LRUCache } from "lru-cache";
import type { Size } from "../../shared/box.ts";
import type { Anchor, Video } from "../../shared/project/records.ts";
import type { CropRow } from "../../shared/review/doubt.ts";
import type { Picture } from "../../shared/video.ts";
import { fetchCrops } from "../state/crops.ts";
import { clamp } from "../state/playhead.ts";

/** Of the crops on one side of a row's arrow. */
const SIDE_WIDTH = 144;
const HEIGHTS = { least: 44, most: 84 };
const GAP = 2;

type Sides = Pick<CropRow, "before" | "after">;

export interface RowLayout extends Sides {
  slot: Size;
}

/** Three crops a side of an upright object, and two larger ones of a wide one. */
export function layOutRow({ before, after }: Sides): RowLayout {
  const { width, height } = before.at(-1) ?? after[0] ?? { width: 1, height: 1 };
  const count = height > 1.2 * width ? 3 : 2;
  const across = Math.floor((SIDE_WIDTH + GAP) / count - GAP);
  const down = clamp(Math.round((across * height) / (width || 1)), HEIGHTS.least, HEIGHTS.most);
  const spread = (places: Anchor[]) =>
    places.length > count ? [places[0]!, ...places.slice(1 - count)] : places;
  return { before: spread(before), after: spread(after), slot: { width: across, height: down } };
}

const cache = new LRUCache<string, { loaded: Promise<Picture[] | null>; pictures?: Picture[] }>({ max: 40 });
const nameOf = (video: Video, layout: RowLayout) => JSON.stringify([video.fingerprint, layout]);

export const loadedCrops = (video: Video, layout: RowLayout): Picture[] | undefined =>
  cache.get(nameOf(video, layout))?.pictures;

/** A row's pictures, `before` and then `after`. They are kept, so that a card can be made ready ahead of its turn. */
export async function loadRowCrops(video: Video, layout: RowLayout, isWanted: () => boolean): Promise<void> {
  const name = nameOf(video, layout);
  while (isWanted() && !cache.get(name)?.pictures) {
    const entry = cache.get(name) ?? {
      loaded: fetchCrops(video.key, [...layout.before, ...layout.after], layout.slot, isWanted),
    };
    cache.set(name, entry);
    const pictures = await entry.loaded.catch(() => []);
    // Whoever asked first no longer wanted them.
    if (!pictures) cache.delete(name);
    else entry.pictures = pictures;
  }
}
