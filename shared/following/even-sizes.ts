import { centre, mix, type Size } from "../box.ts";
import type { Sighting } from "./pursuit.ts";

/** Sizes within about so many frames and this share of each other are averaged. A larger change is real, and stays sharp. */
const FLICKER = { frames: 4, share: 0.1 };

function resized(sighting: Sighting, { width, height }: Size): Sighting {
  const { x, y } = centre(sighting.box);
  return { ...sighting, box: { x: x - width / 2, y: y - height / 2, width, height } };
}

function withCarriedBetween(seen: readonly Sighting[]): Sighting[] {
  const filled = [...seen];
  let before = 0;
  for (const [after, next] of seen.entries()) {
    if (next.size === "carried") continue;
    for (let at = before + 1; at < after && next.found; at++)
      filled[at] = resized(seen[at]!, mix(seen[before]!.box, next.box, (at - before) / (after - before)));
    before = after;
  }
  return filled;
}

function steadied(sighting: Sighting, at: number, seen: readonly Sighting[]): Sighting {
  if (!sighting.size) return sighting;
  let [width, height, total] = [0, 0, 0];
  for (let step = -2 * FLICKER.frames; step <= 2 * FLICKER.frames; step++) {
    if (!seen[at + step]?.found) continue;
    const { box } = seen[at + step]!;
    const change =
      Math.log(box.width / sighting.box.width) ** 2 + Math.log(box.height / sighting.box.height) ** 2;
    const weight = Math.exp(-((step / FLICKER.frames) ** 2 + change / FLICKER.share ** 2) / 2);
    [width, height, total] = [width + weight * box.width, height + weight * box.height, total + weight];
  }
  return total > 0 ? resized(sighting, { width: width / total, height: height / total }) : sighting;
}

/** Gives carried sightings the size between their neighbours', and takes the flicker out of outlined ones. Centres stay. */
export const evenOutSizes = (seen: readonly Sighting[]): Sighting[] => withCarriedBetween(seen).map(steadied);
