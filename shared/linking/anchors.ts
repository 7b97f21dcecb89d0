import { iou, mix } from "../box.ts";
import type { Anchor } from "../project/records.ts";
import { firstIndex } from "../range.ts";
import { SETTINGS } from "./settings.ts";
import type { Look, Sighting } from "./sighting.ts";

/** An anchor may be a drawn box, or another detector's. */
const LEAST_OVERLAP = 0.3;
/** How far from a track's end an anchor still finds it. */
const REACH_SECONDS = 0.5;

/**
 * The sighting that stands for an anchor: of the track that passes through its box, the nearest on the given
 * side of its frame. The anchor's own frame need not have been looked at.
 */
export function sightingAt(anchor: Anchor, side: "before" | "after", looks: Look[]): Sighting | undefined {
  const seconds = looks[0] ? (anchor.frame * looks[0].seconds) / looks[0].frame : 0;
  const from = firstIndex(looks, (look) => look.seconds >= seconds - SETTINGS.maxGapSeconds);
  const to = firstIndex(looks, (look) => look.seconds > seconds + REACH_SECONDS);
  let best: Sighting | undefined;
  let most = LEAST_OVERLAP;
  for (const look of looks.slice(from, to))
    for (const at of look.sightings) {
      const { previous, next, detection } = at;
      const passes = next && look.frame < anchor.frame && next.look.frame > anchor.frame;
      const beyond = look.frame < anchor.frame ? next : previous;
      const isNear =
        look.frame === anchor.frame || (!beyond && Math.abs(look.seconds - seconds) <= REACH_SECONDS);
      if (!passes && !isNear) continue;
      const box = passes
        ? mix(detection, next.detection, (anchor.frame - look.frame) / (next.look.frame - look.frame))
        : detection;
      const overlap = iou(box, anchor);
      if (overlap > most) [best, most] = [passes && side === "after" ? next : at, overlap];
    }
  return best;
}
