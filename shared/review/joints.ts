import { logit } from "../linking/statistics.ts";
import { oddsOf, type Network } from "./network.ts";
import { before, secondsBetween, type Glimpse, type Lane, type Scene } from "./scene.ts";
import { stepCues, stirsOf } from "./step-cues.ts";
import type { Work } from "./work.ts";

/** A step less likely than this to change its object is never cut. Lower finds more, and takes longer. */
const LEAST_CUT_ODDS = logit(0.025);
/** Of steps this close together, only the weakest is a joint. */
const APART_SECONDS = 0.45;

/** A place where a track may be cut or joined: one of its ends, or a weak step. */
export interface Joint {
  /** Undefined at the track's start, as `to` is at its end. */
  from: Glimpse | undefined;
  to: Glimpse | undefined;
  /** Log odds that the object changes here; infinite at an end. */
  odds: number;
}

export function* jointsOf(scene: Scene, cut: Network): Work<Joint[]> {
  const stirs = yield* stirsOf(scene);
  const joints: Joint[] = [];
  for (const lane of scene.lanes) {
    joints.push(
      ...jointsOfLane(
        lane,
        stepCues(lane, scene, stirs).map((cues) => oddsOf(cut, cues)),
      ),
    );
    yield;
  }
  return joints;
}

/** `odds` are those of each step, in order. */
function jointsOfLane({ glimpses }: Lane, odds: readonly number[]): Joint[] {
  const steps = odds
    .map((own, step) => ({ from: glimpses[step]!, to: glimpses[step + 1]!, odds: own }))
    .filter((step) => step.odds > LEAST_CUT_ODDS)
    .sort((a, b) => b.odds - a.odds);
  const weakest: typeof steps = [];
  for (const step of steps) {
    const isClose = ({ to }: (typeof steps)[number]) =>
      Math.max(secondsBetween(to, step.from), secondsBetween(step.to, before(to)!)) < APART_SECONDS;
    if (!weakest.some(isClose)) weakest.push(step);
  }
  return [
    { from: undefined, to: glimpses[0], odds: Infinity },
    ...weakest,
    { from: glimpses.at(-1), to: undefined, odds: Infinity },
  ];
}
