import { lengthOf } from "../../shared/range.ts";
import { answerEdit, type Doubt, type Fix } from "../../shared/review/doubt.ts";
import { drawingOn } from "./by-hand.ts";
import type { Desk } from "./desk.ts";

/** The annotator leaves the queue after this many cards in a row that mend nothing. */
const PATIENCE = 8;
/** A fix is only worth making if it gains this long a run of boxes for each action. */
const LEAST_GAIN_SECONDS = 0.25;

/** Enter is one action, and a digit before it a second. Where the card asks for following, the annotator draws. */
function optionsOf(desk: Desk, doubt: Doubt, fix: Fix, index: number) {
  const { oracle, project } = desk;
  const picking = +(index > 0);
  if (fix.byHand)
    return fix.tracks
      .flatMap((key) => drawingOn(desk, project.get("track", key)!, doubt.frame))
      .map(({ actions, trial, make }) => ({
        fix,
        actions: actions + picking,
        trial,
        make: () => desk.act(picking).then(make),
      }));
  const edit = answerEdit(doubt, fix);
  const trial = oracle.try(project, edit);
  return trial ? [{ fix, actions: 1 + picking, trial, make: () => desk.act(1 + picking, edit) }] : [];
}

/** Answers the top card until the goal is met or the queue stops paying. Each card costs its loop and its crops. */
export async function answerQueue(desk: Desk, topDoubt: () => Promise<Doubt | undefined>) {
  const answers = { accepted: 0, left: 0 };
  for (let fruitless = 0; !desk.isDone && fruitless < PATIENCE;) {
    const doubt = await topDoubt();
    if (!doubt) break;
    const [best] = doubt.fixes
      .flatMap((fix, index) => optionsOf(desk, doubt, fix, index))
      .map((option) => ({ ...option, rate: desk.oracle.gain(desk.project, option.trial) / option.actions }))
      .filter(({ rate }) => rate > LEAST_GAIN_SECONDS * desk.sequence.info.fps)
      .sort((a, b) => b.rate - a.rate);
    const { loop, rows } = doubt;
    const crops = [...rows, ...(best?.fix.rows ?? [])].flatMap(({ before, after }) => [...before, ...after]);
    const outside = crops
      .map(({ frame }) => frame)
      .filter((frame) => frame < loop.first || frame > loop.last);
    desk.frames += lengthOf(loop) + new Set(outside).size;
    await (best ? best.make() : desk.act(1, answerEdit(doubt, null)));
    answers[best ? "accepted" : "left"]++;
    fruitless = best ? 0 : fruitless + 1;
  }
  return answers;
}
