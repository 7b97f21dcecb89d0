import { iou } from "../../box.ts";
import { logit } from "../../linking/statistics.ts";
import { oddsOf, type Network } from "../cues/network.ts";
import { before, secondsBetween, type Glimpse, type Lane, type Scene } from "../scene/scene.ts";
import { stepCues, stirsOf } from "../cues/step-cues.ts";
import type { Work } from "../work.ts";

/** A step less likely than this to change its object is never cut. Lower finds more, and takes longer. */
const LEAST_CUT_ODDS = logit(0.025);
/** Of steps this close together, only the weakest is a joint. */
const APART_SECONDS = 0.45;
const LEAP_IOU = { across: 0.15, beside: 0.6 };
const LEAP_ODDS = 8;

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
        stepCues(lane, scene, stirs).map((cues, step) =>
          !scene.habits.darts && leapsTo(lane.glimpses[step + 1]!)
            ? LEAP_ODDS
            : Math.min(oddsOf(cut, cues), LEAP_ODDS - 1),
        ),
      ),
    );
    yield;
  }
  return joints;
}

/** Whether a steady box lands somewhere else from one frame to the next. The network never met such a step. */
function leapsTo(to: Glimpse): boolean {
  const { boxes, first } = to.lane;
  const overlap = (at: number) => (boxes[at - 1] && boxes[at] ? iou(boxes[at - 1]!, boxes[at]) : NaN);
  for (let at = before(to)!.box.frame + 1 - first; at <= to.box.frame - first; at++)
    if (overlap(at) < LEAP_IOU.across && Math.min(overlap(at - 1), overlap(at + 1)) > LEAP_IOU.beside)
      return true;
  return false;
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
