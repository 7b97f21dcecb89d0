import { centre } from "../box.ts";
import { colourOdds } from "./colours.ts";
import { dartLikelihood } from "./darts.ts";
import { unitOf, type Estimate, type Habits } from "./estimate.ts";
import { agreement, logLikelihood, predictAxis } from "./kalman.ts";
import { likenessOdds } from "./likeness.ts";
import { areKeptApart } from "./pin-decisions.ts";
import { SETTINGS } from "./settings.ts";

/** The log likelihood of a typical good match on one axis, which `endCost` is measured against. */
const GOOD_MATCH = 2;
/** Five standard deviations. */
const HOPELESS_SURPRISE = 25;

/** Log odds that `future` continues `past`, against one track ending and another starting. */
export function affinity(past: Estimate, future: Estimate, habits: Habits): number {
  const [from, to] = [past.at, future.at];
  if (from.look.scene !== to.look.scene || areKeptApart(past.marks, future.marks)) return -Infinity;
  let motion = Math.max(glideLikelihood(past, future, habits), recognitionLikelihood(past, future, habits));
  if (habits.darts) motion = Math.max(motion, dartLikelihood(from, to));
  if (motion === -Infinity) return motion;

  let odds = motion + endCost(past) + endCost(future);
  const missed = to.look.index - from.look.index - 1;
  if (missed > 0) {
    odds -= SETTINGS.missCost + SETTINGS.gapCost * Math.log2(missed);
    odds += SETTINGS.hiddenRelief * (from.covered + to.covered);
  }
  if (from.detection.label !== to.detection.label) odds -= SETTINGS.labelCost;
  return odds + appearanceOdds(past, future, habits);
}

/** The same for an object that must have come back, however long it was away and wherever it shows again. */
export function reunionOdds(past: Estimate, future: Estimate, habits: Habits): number {
  const [from, to] = [past.at, future.at];
  const seconds = to.look.seconds - from.look.seconds;
  if (seconds <= 0 || areKeptApart(past.marks, future.marks)) return -Infinity;
  const [a, b] = [centre(from.detection), centre(to.detection)];
  const apart = from.look.scene === to.look.scene ? Math.hypot(a.x - b.x, a.y - b.y) / past.size : 0;
  const variance = 1 + habits.motion[0]!.speed ** 2 * seconds;
  const wandered =
    logLikelihood((apart * apart) / variance, variance * variance) +
    appearanceOdds(past, future, habits) -
    (from.detection.label === to.detection.label ? 0 : SETTINGS.labelCost);
  return Math.max(wandered, affinity(past, future, habits));
}

function appearanceOdds(past: Estimate, future: Estimate, { colours, separation, darts }: Habits): number {
  let odds = 0;
  if (colours && past.colours && future.colours) odds += colourOdds(past.colours, future.colours, colours);
  if (separation && past.likeness && future.likeness)
    odds += likenessOdds(past.likeness, future.likeness, separation);
  return darts ? SETTINGS.dartingLooksWeight * odds : odds;
}

const endCost = ({ at }: Estimate): number =>
  SETTINGS.endCost - (at.atEdge ? SETTINGS.edgeRelief : 0) - SETTINGS.weakRelief * (1 - at.score);

function glideLikelihood(past: Estimate, future: Estimate, { motion }: Habits): number {
  const seconds = future.at.look.seconds - past.at.look.seconds;
  const size = Math.sqrt(past.size * future.size);
  // Most pairs are hopeless, and this tells them at a tenth of the cost.
  for (let i = 0; i < motion.length; i++) {
    const { noise, speed } = motion[i]!;
    const reach = 0.5 + 6 * noise + (2 * speed + Math.abs(past.axes[i]!.velocity)) * seconds;
    if (Math.abs(future.axes[i]!.position - past.axes[i]!.position) > reach * unitOf(i, size))
      return -Infinity;
  }
  let sum = 0;
  for (let i = 0; i < motion.length; i++) {
    const unit = unitOf(i, size);
    const predicted = predictAxis(past.axes[i]!, seconds, unit, motion[i]!);
    sum += agreement(predicted, future.axes[i]!, unit, motion[i]!) - GOOD_MATCH;
  }
  return sum;
}

/** An object that goes behind something has boxes of the wrong size and speed, but still its own looks. */
function recognitionLikelihood(past: Estimate, future: Estimate, habits: Habits): number {
  const { motion } = habits;
  if (!(past.colours && future.colours) && !(past.likeness && future.likeness)) return -Infinity;
  const seconds = future.at.look.seconds - past.at.look.seconds;
  const size = Math.max(past.size, future.size);
  let nearness = 0;
  for (let i = 0; i < 2; i++) {
    const [from, to] = [past.axes[i]!, future.axes[i]!];
    const apart = (to.position - from.position) / size - ((from.velocity - to.velocity) / 2) * seconds;
    const variance = 1 + (motion[i]!.speed * seconds) ** 2;
    const surprise = (4 * apart * apart) / variance;
    if (surprise > HOPELESS_SURPRISE) return -Infinity;
    nearness += logLikelihood(surprise, variance);
  }
  return nearness + appearanceOdds(past, future, habits) - SETTINGS.recognitionCost;
}
