import { centre, iou } from "../../box.ts";
import { sizeOf } from "../../linking/sighting.ts";
import { quantile } from "../../linking/statistics.ts";
import { colourLikeness, growth, heldAffinity, misses, sideCues, squash } from "./cues.ts";
import { lurchOf } from "../cards/cuts.ts";
import { after, along, before, isScored, looksBetween, secondsBetween } from "../scene/scene.ts";
import type { Glimpse, Lane, Scene } from "../scene/scene.ts";
import type { Work } from "../work.ts";

/** How long before and after another track's loose end a step is under suspicion. */
const STIR_SECONDS = 0.75;

/** For each glimpse, how near in time and place another track starts, ends, resumes or pauses. */
type Stirs = Map<Glimpse, number[]>;
const CALM = [0, 0, 0, 0];

export function* stirsOf({ lanes, looks, near, habits }: Scene): Work<Stirs> {
  const stirs: Stirs = new Map();
  const reach = Math.ceil(STIR_SECONDS / habits.stepSeconds);
  function stir(source: Glimpse, look: number, kind: number): void {
    for (let offset = -reach; offset <= reach; offset++)
      for (const glimpse of near[look + offset]?.(source.box) ?? []) {
        const strength = nearness(source, glimpse) * (1 - Math.abs(offset) / (reach + 1));
        if (strength < 0.02 || glimpse.lane === source.lane) continue;
        if (!stirs.has(glimpse)) stirs.set(glimpse, [...CALM]);
        const own = stirs.get(glimpse)!;
        own[kind] = Math.max(own[kind]!, strength);
      }
  }
  for (const glimpse of lanes.flatMap(({ glimpses }) => glimpses)) {
    const [previous, next, look] = [before(glimpse), after(glimpse), glimpse.at.look.index];
    if (look > 0 && (!previous || looksBetween(previous, glimpse) > 1)) stir(glimpse, look, previous ? 2 : 0);
    if (look < looks.length - 1 && (!next || looksBetween(glimpse, next) > 1))
      stir(glimpse, look + 1, next ? 3 : 1);
    if (!next) yield;
  }
  return stirs;
}

/** 1 for the same box, and 0 for boxes that are a size or more apart or of quite different heights. */
function nearness({ box: a }: Glimpse, { box: b }: Glimpse): number {
  if (Math.abs(a.x - b.x) > a.width + b.width + a.height) return 0;
  const [from, to] = [centre(a), centre(b)];
  const apart = Math.hypot(from.x - to.x, from.y - to.y) / Math.max(sizeOf(a), sizeOf(b));
  return Math.max(0, 1 - apart) * Math.max(0, 1 - Math.abs(Math.log(a.height / b.height)));
}

/** How far a box is from where the two before it point, in object sizes. */
function jerk(to: Glimpse): number {
  const from = before(to)!;
  const earlier = before(from) ?? from;
  const share = earlier === from ? 0 : looksBetween(from, to) / looksBetween(earlier, from);
  const off = (side: "x" | "y" | "width" | "height") =>
    to.box[side] - from.box[side] - share * (from.box[side] - earlier.box[side]);
  return Math.hypot(off("x"), off("y"), off("width"), off("height")) / sizeOf(from.box);
}

/** The same from frame to frame, at its greatest since the glimpse before. A swap of two near boxes shows only here. */
function lurch(to: Glimpse): number {
  const { boxes, first } = to.lane;
  let most = 0;
  for (let at = before(to)!.box.frame + 1 - first; at <= to.box.frame - first; at++) {
    most = Math.max(most, lurchOf([boxes[at - 2], boxes[at - 1], boxes[at], boxes[at + 1]]));
  }
  return most / sizeOf(to.box);
}

/** The other track that is nearest at a step, with its own glimpses on either side. */
function rivalAt(from: Glimpse, to: Glimpse) {
  let [rival, most] = [undefined as Glimpse | undefined, 0];
  for (const own of [from, to])
    for (const other of own.around) {
      const near = other === own ? 0 : nearness(own, other);
      if (near > most) [rival, most] = [other, near];
    }
  if (!rival) return undefined;
  const isEarlier = rival.at.look === from.at.look;
  const overlap = iou(rival.box, (isEarlier ? from : to).box);
  return {
    near: most,
    overlap,
    from: isEarlier ? rival : before(rival),
    to: isEarlier ? after(rival) : rival,
  };
}

/** What speaks for a change of object between each glimpse of a lane and the one before. The first has none. */
export function stepCues({ glimpses }: Lane, { habits }: Scene, stirs: Stirs): number[][] {
  const steps = glimpses.slice(1);
  const odds = steps.map((to) => heldAffinity(before(to)!, to, habits));
  const [jerks, lurches] = [steps.map(jerk), steps.map(lurch)];
  const usualLurch = quantile(lurches, 0.75) + 0.01;
  const [usualOdds, usualJerk] = [quantile(odds, 0.3), quantile(jerks, 0.75) + 0.01];
  return steps.map((to, step) => {
    const from = before(to)!;
    const [early, late] = [along(from, -0.4, habits), along(to, 0.4, habits)];
    const [close, wide] = [misses(from, to), misses(early, late)];
    const own = odds[step]!;
    const rival = rivalAt(from, to);
    const takes = rival?.to ? heldAffinity(from, rival.to, habits) - own : -30;
    const gives = rival?.from ? heldAffinity(rival.from, to, habits) - own : -30;
    const kept = rival?.from && rival.to ? heldAffinity(rival.from, rival.to, habits) - own : 0;
    const colours = colourLikeness(from.past, to.future, habits);
    return [
      squash(own / 3),
      squash(own - usualOdds),
      squash(own - Math.min(odds[step - 1] ?? own, odds[step + 1] ?? own)),
      squash(heldAffinity(early, late, habits) / 3),
      +(looksBetween(from, to) > 1),
      Math.log(1 + 4 * (secondsBetween(from, to) - habits.stepSeconds)),
      Math.log(1 + 2 * Math.max(0, secondsBetween(early, late) - 1)),
      squash(jerks[step]! / usualJerk),
      squash((jerks[step + 1] ?? 0) / usualJerk),
      squash(lurches[step]! / usualLurch),
      squash(10 * lurches[step]!),
      iou(from.box, to.box),
      squash(5 * close.between),
      squash(2 * close.turn),
      squash(3 * wide.between),
      squash(3 * Math.min(wide.forward, wide.backward)),
      squash(2 * wide.turn),
      squash(2 * wide.speed),
      squash(10 * Math.abs(growth(from, to, 3))),
      squash(10 * Math.abs(growth(early, late, 3))),
      squash(5 * Math.abs(growth(early, late, 2))),
      rival?.near ?? 0,
      rival?.overlap ?? 0,
      squash(takes / 3),
      squash(gives / 3),
      squash((takes + gives - kept) / 3),
      squash(colours),
      squash(colourLikeness(early.past, late.future, habits)),
      rival?.to ? squash(Math.max(colourLikeness(from.past, rival.to.future, habits) - colours, -1)) : 0,
      +isScored(to.box),
      ...(stirs.get(to) ?? CALM),
      ...sideCues(from, -1, habits),
      ...sideCues(to, 1, habits),
    ];
  });
}
