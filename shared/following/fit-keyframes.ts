import { area, iou, type Box } from "../box.ts";
import type { Sighting } from "./pursuit.ts";

/** A model's box that overlaps a keyframe less than this is on something else, and says nothing of its habits. */
const ON_KEYFRAME = 0.3;
/** Frames over which the way that one box was drawn fades. Longer suits rigid objects; shorter, changing ones. */
const FADE_FRAMES = 10;
/** The share of a difference in size that never fades, since a person who draws loosely tends to do so throughout. */
const LASTING = 0.25;

export const arrivesAt = (sighting: Sighting | undefined, keyframe: Box): boolean =>
  sighting !== undefined && sighting.found && iou(sighting.box, keyframe) > ON_KEYFRAME;

/** Changes `box` by `weight` of what turns `seen` into `drawn`, which is so many `frames` away. */
function corrected(box: Box, seen: Box, drawn: Box, weight: number, frames: number): Box {
  const fresh = Math.exp(-frames / FADE_FRAMES);
  const scale = weight * fresh * Math.sqrt(area(box) / area(seen));
  const share = weight * (LASTING + (1 - LASTING) * fresh);
  const width = box.width * (drawn.width / seen.width) ** share;
  const height = box.height * (drawn.height / seen.height) ** share;
  const across = drawn.x - seen.x + (drawn.width - seen.width) / 2;
  const down = drawn.y - seen.y + (drawn.height - seen.height) / 2;
  return {
    x: box.x + (box.width - width) / 2 + scale * across,
    y: box.y + (box.height - height) / 2 + scale * down,
    width,
    height,
  };
}

/**
 * Bends a leg's sightings so that they leave `start` without a jump and, if they come near `end`, which is
 * `length` frames on, meet that too.
 */
export function fitKeyframes(seen: readonly Sighting[], start: Box, length: number, end?: Box): Sighting[] {
  const leaves = arrivesAt(seen[0], start);
  const target = end && arrivesAt(seen[length], end) ? end : undefined;
  return seen.map((sighting, at) => {
    if (!sighting.found) return sighting;
    const along = target ? at / length : 0;
    let { box } = sighting;
    if (leaves) box = corrected(box, seen[0]!.box, start, 1 - along, at);
    if (target) box = corrected(box, seen[length]!.box, target, along, length - at);
    return { ...sighting, box };
  });
}
