import { centre, iou, type Box } from "../box.ts";
import { SETTINGS } from "./settings.ts";
import { isConfident, type Look, type Sighting } from "./sighting.ts";

/** The longest dart that shows that objects dart, in their own lengths. */
const REACH = 3;
/** Darts longer than this many lengths grow rarer, by this power of their length. */
const SHORT_DART = 0.2;
const RARITY = 2.5;
/** Boxes that overlap more than this are in one place. */
const STAYED_IOU = 0.6;
/** A track that goes on in its place within so many looks was only missed, which says nothing of darts. */
const MISSED_LOOKS = 3;
/** The share of the other ends that must be darts. Objects that glide come to a twentieth. */
const DARTING_ENDS = 1 / 3;

/** A turn changes a box's sides and area, but hardly its diagonal. */
const lengthOf = ({ width, height }: Box): number => Math.sqrt(width * width + height * height);

function jump(from: Box, to: Box): number {
  const [a, b] = [centre(from), centre(to)];
  const change = Math.hypot(a.x - b.x, a.y - b.y, from.width - to.width, from.height - to.height);
  return change / Math.sqrt(lengthOf(from) * lengthOf(to));
}

export const hasDarted = (from: Sighting, to: Sighting): boolean => iou(from.detection, to.detection) < 0.5;

/** Log likelihood of getting from one box to the other by a dart, for which speed and heading say nothing. */
export const dartLikelihood = (from: Sighting, to: Sighting): number =>
  -RARITY * Math.log(1 + jump(from.detection, to.detection) / SHORT_DART);

/** Whether many tracks that end in the open are at once followed by a like one nearby, beyond chance. */
export function objectsDart(looks: Look[]): boolean {
  const inTheOpen = (at: Sighting) => isConfident(at) && !at.atEdge;
  const resumes = (end: Sighting, start: Sighting) =>
    inTheOpen(start) &&
    !start.previous &&
    iou(end.detection, start.detection) < STAYED_IOU &&
    jump(end.detection, start.detection) < REACH &&
    Math.abs(Math.log(lengthOf(end.detection) / lengthOf(start.detection))) < 0.25;
  const wasMissed = ({ look, detection }: Sighting) =>
    looks
      .slice(look.index + 2, look.index + 2 + MISSED_LOOKS)
      .some(({ sightings }) =>
        sightings.some((at) => !at.previous && iou(at.detection, detection) >= STAYED_IOU),
      );

  let [ends, resumed, byChance] = [0, 0, 0];
  for (const { index, sightings } of looks.slice(3, -1)) {
    // One a look, so that a jolt of the camera counts once.
    const end = sightings.find((at) => inTheOpen(at) && at.previous && !at.next && !wasMissed(at));
    if (!end) continue;
    ends++;
    if (looks[index + 1]!.sightings.some((start) => resumes(end, start))) resumed++;
    if (looks[index - 3]!.sightings.some((start) => resumes(end, start))) byChance++;
  }
  return resumed - byChance >= Math.max(3, DARTING_ENDS * (ends - byChance));
}

/** A box in mid-dart that touches another could be either's. The boxes before and after it tell more. */
export const isTangled = (at: Sighting): boolean =>
  at.covered > 0.05 && [at.previous, at.next].every((other) => !other || hasDarted(other, at));

/** The weak boxes at a track's ends. A dart's blur gives them, and they would stand in the way of the true link. */
export function blurredEnds(track: Sighting[]): Sighting[] {
  const isSharp = ({ score }: Sighting) => score >= SETTINGS.neutralScore;
  const [first, last] = [track.findIndex(isSharp), track.findLastIndex(isSharp)];
  return track.filter((_, index) => index < first || index > last);
}
