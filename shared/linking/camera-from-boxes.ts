import { centre, type Point } from "../box.ts";
import type { Estimate, Habits } from "./estimate.ts";
import { predictAxis } from "./kalman.ts";
import { doubtOf, isConfident, type Look } from "./sighting.ts";

const FEWEST_WITNESSES = 3;
const MOST_WITNESSES = 16;
/** The fastest pan that is followed, in object sizes a second. */
const FASTEST_PAN = 12;
/** What a track gains by a perfect match, in log odds. */
const FULL_SUPPORT = 5;
/** What a jolt must gain over a still camera. Lower follows smaller jolts, and chance alignments. */
const JOLT_COST = 4;
const STILL = { x: 0, y: 0 };

/** The shift of the scenery that would put a track on a sighting. */
interface Vote extends Point {
  variance: number;
  /** The support that it gives to exactly that shift, which is less where the heights differ. */
  strength: number;
}

const miss = (vote: Vote, { x, y }: Point): number => ((vote.x - x) ** 2 + (vote.y - y) ** 2) / 3;
const support = (vote: Vote, shift: Point): number =>
  vote.strength - 2 * Math.log(1 + miss(vote, shift) / vote.variance);

/** How far the scenery moved on coming to `look`, where no picture tells: the shift that most tracks agree on. */
export function shiftFromBoxes(pasts: Estimate[], look: Look, habits: Habits): Point {
  const ballots = pasts
    .filter(({ at }) => isConfident(at))
    .sort((a, b) => b.at.score - a.at.score)
    .slice(0, MOST_WITNESSES)
    .map((past) => votesOf(past, look, habits));
  const backing = (shift: Point) =>
    ballots.map((votes) => keenest(votes, shift)).filter((vote) => vote !== null);
  const total = (shift: Point) => backing(shift).reduce((sum, vote) => sum + support(vote, shift), 0);

  let [best, most] = [STILL, total(STILL) + JOLT_COST];
  if (most < 0.8 * FULL_SUPPORT * ballots.length)
    for (const vote of ballots.flat()) {
      const sum = total(vote);
      if (sum > most) [best, most] = [vote, sum];
    }

  const votes = backing(best);
  if (votes.length < FEWEST_WITNESSES) return STILL;
  const trust = (vote: Vote) => 1 / (vote.variance + miss(vote, best));
  const precision = votes.reduce((sum, vote) => sum + trust(vote), 0);
  const along = (axis: "x" | "y") => {
    const mean = votes.reduce((sum, vote) => sum + trust(vote) * vote[axis], 0) / precision;
    // A shift within its own error shrinks to none, so that a fixed camera stays fixed.
    return mean * Math.max(0, 1 - 2 / (precision * mean * mean));
  };
  return { x: along("x"), y: along("y") };
}

function keenest(votes: Vote[], shift: Point): Vote | null {
  let best: Vote | null = null;
  let most = 0;
  for (const vote of votes) {
    const own = support(vote, shift);
    if (own <= most) continue;
    best = vote;
    most = own;
  }
  return best;
}

function votesOf({ at, axes, size }: Estimate, look: Look, { motion }: Habits): Vote[] {
  const seconds = look.seconds - at.look.seconds;
  const across = predictAxis(axes[0]!, seconds, size, motion[0]!);
  const down = predictAxis(axes[1]!, seconds, size, motion[1]!);
  const variance = (across.positionVariance + (motion[0]!.noise * doubtOf(at)) ** 2) * size * size;
  const votes: Vote[] = [];
  for (const { detection, score } of look.sightings) {
    const middle = centre(detection);
    const x = middle.x - at.look.camera.x - across.position;
    const y = middle.y - at.look.camera.y - down.position;
    if (score < 0.3 || Math.abs(y) > size || Math.abs(x) > size * (1 + FASTEST_PAN * seconds)) continue;
    const strength = FULL_SUPPORT * (1 - 3 * Math.abs(Math.log(detection.height) - axes[3]!.position));
    if (strength > 0) votes.push({ x, y, variance, strength });
  }
  return votes;
}
