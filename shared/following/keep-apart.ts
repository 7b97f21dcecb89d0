import { area, centre, iou, type Box } from "../box.ts";
import type { Pursuit, Sighting } from "./pursuit.ts";

/** Boxes that overlap more than this show one object. Lower parts more tracks that merely pass each other. */
const SAME_PLACE = 0.55;

export const isTaken = (box: Box, taken: readonly Box[]): boolean =>
  taken.some((other) => iou(box, other) > SAME_PLACE);

export interface Claim {
  object: number;
  pursuit: Pursuit;
  sighting: Sighting;
  /** Where the object was last found, and how many frames it has been missed since. */
  lastSeen: Box;
  missed: number;
}

/** A sure sighting near the last one is likelier right than a jump or a return. */
function strengthOf({ sighting: { box, score }, lastSeen, missed }: Claim): number {
  const [from, to] = [centre(lastSeen), centre(box)];
  const jump = Math.hypot(to.x - from.x, to.y - from.y) / Math.sqrt(area(lastSeen));
  return score + iou(box, lastSeen) - jump - Math.min(missed, 1);
}

/** Where two objects claim one place in a frame, the weaker looks again elsewhere, or counts as hidden. */
export async function keepApart(claims: readonly Claim[]): Promise<void> {
  const held: Claim[] = [];
  const takenFrom = ({ object }: Claim) =>
    held.filter((other) => other.object !== object).map(({ sighting }) => sighting.box);
  const beaten: Claim[] = [];
  const found = claims.filter(({ sighting }) => sighting.found);
  for (const claim of found.sort((a, b) => strengthOf(b) - strengthOf(a)))
    (isTaken(claim.sighting.box, takenFrom(claim)) ? beaten : held).push(claim);

  for (const claim of beaten) {
    const taken = takenFrom(claim);
    const again = (await claim.pursuit.stepAgain?.(taken)) ?? claim.sighting;
    claim.sighting = { ...again, found: again.found && !isTaken(again.box, taken) };
    if (claim.sighting.found) held.push(claim);
  }
}
