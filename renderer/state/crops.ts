import type { Size } from "../../shared/box.ts";
import type { Anchor, Key } from "../../shared/project/records.ts";
import type { Picture } from "../../shared/video.ts";
import { layoutScale } from "../controls/theme.ts";
import { pictures } from "../engine.ts";
import { grow } from "../stage/handles.ts";
import { clamp } from "./playhead.ts";

const MARGIN = 0.06;

let last: Promise<unknown> = Promise.resolve();

/** Resolves when no request is waiting, which lets the crop strip give way to a doubt's card. */
export async function cropsAreIdle(): Promise<void> {
  for (let seen; seen !== last;) await (seen = last);
}

/** A slot of this height in the shape of a box, within the widths given. */
export const slotFor = (box: Size | null | undefined, height: number, least: number, most: number): Size => ({
  width: clamp(Math.round((height * (box?.width ?? 1)) / (box?.height || 1)), least, most),
  height,
});

/**
 * One request at a time, since the engine drops one that another overtakes.
 * Null where it was no longer wanted when its turn came.
 */
export function fetchCrops(
  video: Key,
  boxes: readonly Anchor[],
  slot: Size,
  isWanted: () => boolean,
): Promise<Picture[] | null> {
  const sharpness = devicePixelRatio * layoutScale();
  const size = { width: Math.round(slot.width * sharpness), height: Math.round(slot.height * sharpness) };
  const places = boxes.map((box) => {
    const solid = { ...box, width: Math.max(1, box.width), height: Math.max(1, box.height) };
    return { ...grow(solid, Math.min(solid.width, solid.height) * MARGIN), frame: box.frame };
  });
  const crops = last.then(() => (isWanted() ? pictures.crops({ video, size, places }) : null));
  last = crops.catch(() => undefined);
  return crops;
}
