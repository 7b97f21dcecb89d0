import { useEffect, useState } from "react";
import type { Size } from "../../shared/box.ts";
import { frameFrom } from "../../shared/project/box-at.ts";
import type { Track } from "../../shared/project/records.ts";
import { extentOf } from "../../shared/project/track-facts.ts";
import { intersect, lengthOf, type Range } from "../../shared/range.ts";
import type { Picture } from "../../shared/video.ts";
import { fetchBox } from "../state/chunks.ts";
import { cropsAreIdle, fetchCrops, slotFor } from "../state/crops.ts";

const CROP_HEIGHT = 62;
const CROP_WIDTHS = { least: 36, most: 96 };
export const CROP_GAP = 2;
/** So that tabbing through tracks, zooming or a run of edits decodes nothing on the way. */
const SETTLE_MILLISECONDS = 200;
/** Crops asked for at once. More share more decoding, and show later. */
const BATCH = 10;

interface Crops {
  size: Size;
  slots: { frame: number; picture?: Picture }[];
}

/** Frames spread over the part of a track that the timeline shows. */
function framesFor(track: Track, shown: Range, slots: number): number[] {
  const [range = extentOf(track)] = intersect([extentOf(track)], [shown]);
  const count = Math.min(slots, lengthOf(range));
  const spread = Array.from(
    { length: count },
    (_, slot) => range.first + Math.round((slot * (lengthOf(range) - 1)) / Math.max(1, count - 1)),
  );
  return [...new Set(spread.flatMap((frame) => frameFrom(track, frame) ?? []))];
}

/** Yields the strip each time that more of its pictures have come. */
async function* loadCrops(
  track: Track,
  shown: Range,
  room: number,
  isWanted: () => boolean,
): AsyncGenerator<Crops> {
  const usual = await fetchBox(track, framesFor(track, shown, 3).at(1) ?? track.spans[0]!.first);
  const size = slotFor(usual, CROP_HEIGHT, CROP_WIDTHS.least, CROP_WIDTHS.most);
  const frames = framesFor(track, shown, Math.floor(room / (size.width + CROP_GAP)));
  const boxes = (await Promise.all(frames.map((frame) => fetchBox(track, frame)))).filter(
    (box) => box !== null,
  );
  const loaded: Picture[] = [];
  while (loaded.length < boxes.length) {
    await cropsAreIdle();
    const batch = await fetchCrops(
      track.video,
      boxes.slice(loaded.length, loaded.length + BATCH),
      size,
      isWanted,
    );
    if (!batch) return;
    loaded.push(...batch);
    yield { size, slots: boxes.map(({ frame }, index) => ({ frame, picture: loaded[index] })) };
  }
}

/** A track's crops, as many as fit in `room`. The old ones stay until the first new ones are there. */
export function useCrops(track: Track, { first, last }: Range, room: number): Crops | null {
  const [crops, setCrops] = useState<Crops | null>(null);
  useEffect(() => {
    let wanted = true;
    async function load() {
      for await (const next of loadCrops(track, { first, last }, room, () => wanted)) {
        if (!wanted) return;
        setCrops(next);
      }
    }
    // The stage says why a video cannot be read.
    const timer = setTimeout(() => void load().catch(() => undefined), SETTLE_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [track, first, last, room]);
  return crops;
}
