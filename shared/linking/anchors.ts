import { iou } from "../box.ts";
import type { LinkedTrack } from "../detection.ts";
import type { Anchor } from "../project/records.ts";
import { indexByFrame } from "../project/track-facts.ts";
import { firstIndex } from "../range.ts";
import type { Sighting } from "./sighting.ts";

/** An anchor may be a drawn box, or another detector's. */
const LEAST_OVERLAP = 0.3;
/** A box that only bridges a gap often lies on another object, so its overlap counts for this share. */
const BRIDGED_WEIGHT = 0.5;

/** A track as the user would see it, with the sightings that it was made of. */
export interface FilledTrack extends LinkedTrack {
  sightings: Sighting[];
}

/**
 * Finds the sighting that stands for an anchor: of the track that passes through its box, the nearest on the
 * given side of its frame. The anchor's own frame need not have been looked at. A track that stops
 * up to `reach` frames short of it still counts.
 */
export function sightingFinder(tracks: FilledTrack[], reach: number) {
  const tracksAt = indexByFrame(
    tracks.map((track) => ({
      ...track,
      spans: [{ first: track.boxes[0]!.frame - reach, last: track.boxes.at(-1)!.frame + reach }],
    })),
  );
  return (anchor: Anchor, side: "before" | "after"): Sighting | undefined => {
    let best: Sighting[] | undefined;
    let most = 0;
    for (const { boxes, sightings } of tracksAt(anchor.frame)) {
      const box = boxes[firstIndex(boxes, ({ frame }) => frame >= anchor.frame)] ?? boxes.at(-1)!;
      const overlap = Math.abs(box.frame - anchor.frame) > reach ? 0 : iou(box, anchor);
      const weight = box.bridged || box.frame !== anchor.frame ? BRIDGED_WEIGHT : 1;
      if (overlap > LEAST_OVERLAP && overlap * weight > most) [best, most] = [sightings, overlap * weight];
    }
    if (!best) return undefined;
    const after = firstIndex(best, ({ look }) => look.frame > anchor.frame - (side === "after" ? 1 : 0));
    return side === "after" ? (best[after] ?? best.at(-1)) : (best[after - 1] ?? best[0]);
  };
}
