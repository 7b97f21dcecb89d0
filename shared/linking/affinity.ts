import { agreement, predictAxis, unitOf, type Estimate, type MotionModel } from "./kalman.ts";
import { SETTINGS as S } from "./settings.ts";

/** Log odds that `future` continues `past`, against one track ending and another starting. */
export function affinity(past: Estimate, future: Estimate, model: MotionModel): number {
  const seconds = future.at.look.seconds - past.at.look.seconds;
  const missed = future.at.look.index - past.at.look.index - 1;
  const size = Math.sqrt(past.size * future.size);
  let odds = S.linkBonus - (missed ? S.missBase + S.missCost * Math.log(missed) : 0);
  if (past.at.detection.label !== future.at.detection.label) odds -= S.labelCost;
  odds -= S.scoreGain * (2 - past.at.detection.score - future.at.detection.score);
  for (let i = 0; i < 4; i++) {
    const unit = unitOf(i, size);
    odds +=
      agreement(predictAxis(past.axes[i]!, seconds, unit, model[i]!), future.axes[i]!, unit, model[i]!) - 2;
    if (odds < -2 * (3 - i)) return -Infinity;
  }
  return odds;
}
