import { centre, mix } from "../box.ts";
import type { Sighting } from "./pursuit.ts";

/** Gives carried sightings the size between those of the measured ones on either side, about their own centres. */
export function evenOutSizes(seen: readonly Sighting[]): Sighting[] {
  const evened = [...seen];
  let before = 0;
  for (const [after, next] of seen.entries()) {
    if (next.carried) continue;
    for (let at = before + 1; at < after && next.found; at++) {
      const { width, height } = mix(seen[before]!.box, next.box, (at - before) / (after - before));
      const { x, y } = centre(seen[at]!.box);
      evened[at] = { ...seen[at]!, box: { x: x - width / 2, y: y - height / 2, width, height } };
    }
    before = after;
  }
  return evened;
}
