import { LRUCache } from "lru-cache";
import type { Size } from "../../shared/box.ts";
import type { Anchor, Video } from "../../shared/project/records.ts";
import type { CropRow } from "../../shared/review/doubt.ts";
import type { Picture } from "../../shared/video.ts";
import { fetchCrops } from "../state/crops.ts";
import { clamp } from "../state/playhead.ts";

/** Of the crops on one side of a row's arrow. */
const SIDE_WIDTH = 139;
const HEIGHTS = { least: 44, most: 84 };
const GAP = 2;

interface Layout {
  rows: CropRow[];
  slot: Size;
}

/** Three crops a side of upright objects, and two larger ones of wide objects. */
export function layOutRows(rows: readonly CropRow[]): Layout {
  const { width, height } = rows[0]?.before.at(-1) ?? rows[0]?.after[0] ?? { width: 1, height: 1 };
  const count = height > 1.2 * width ? 3 : 2;
  const across = Math.floor((SIDE_WIDTH + GAP) / count - GAP);
  const down = clamp(Math.round((across * height) / (width || 1)), HEIGHTS.least, HEIGHTS.most);
  const spread = (places: Anchor[]) =>
    places.length > count ? [places[0]!, ...places.slice(1 - count)] : places;
  return {
    rows: rows.map((row) => ({ ...row, before: spread(row.before), after: spread(row.after) })),
    slot: { width: across, height: down },
  };
}

const cache = new LRUCache<string, Picture>({ max: 400 });
const nameOf = ({ fingerprint }: Video, slot: Size, { frame, x, y, width, height }: Anchor) =>
  [fingerprint, slot.width, slot.height, frame, x, y, width, height].join();

export const loadedCrop = (video: Video, slot: Size, place: Anchor): Picture | undefined =>
  cache.get(nameOf(video, slot, place));

/**
 * All rows at once, since their frames lie together and each request costs a seek. They are kept, so that a
 * card can be made ready ahead of its turn. Resolves with whether any was missing.
 */
export async function loadCrops(
  video: Video,
  { rows, slot }: Layout,
  isWanted: () => boolean,
): Promise<boolean> {
  const places = rows.flatMap(({ before, after }) => [...before, ...after]);
  const isMissing = () => places.some((place) => !loadedCrop(video, slot, place));
  if (video.path === null || !isMissing()) return false;
  // The stage says why a video cannot be read.
  const pictures = await fetchCrops(video.key, places, slot, () => isWanted() && isMissing()).catch(
    () => null,
  );
  pictures?.forEach((picture, index) => cache.set(nameOf(video, slot, places[index]!), picture));
  return true;
}
