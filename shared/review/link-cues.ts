import { iou } from "../box.ts";
import { reunionOdds } from "../linking/affinity.ts";
import { firstIndex } from "../range.ts";
import { colourLikeness, growth, heldAffinity, misses, sideCues, squash } from "./cues.ts";
import type { Joint } from "./joints.ts";
import { along, isScored, looksBetween, secondsBetween, type Glimpse, type Scene } from "./scene.ts";
import type { Work } from "./work.ts";

/** The longest absence that a doubt reaches across. Longer finds more returns, and takes longer. */
export const LONGEST_GAP_SECONDS = 12;
/** How many pasts are weighed for each future. */
const MOST_OFFERS = 8;
/** Joints of two tracks are each a little off, so a past may end this much after its future begins. */
const SLACK_SECONDS = 0.5;

/** That the past before one joint and the future after another are one object. */
export interface Offer {
  out: Joint;
  into: Joint;
  /** Its last glimpse and its first, which may be a little before the joint so that they are in order. */
  from: Glimpse;
  to: Glimpse;
  /** A quick guess at its log odds, by which offers are chosen and set against each other. */
  guess: number;
}

/** The logarithm of a joint's chance of being a true cut. */
const looseness = ({ odds }: Joint): number => -Math.log(1 + Math.exp(-odds));

/** The best offers for each joint that has a future. */
export function* offersOf(
  joints: readonly Joint[],
  scene: Scene,
  allows: (offer: Offer) => boolean,
): Work<Offer[][]> {
  const secondsAt = ({ from }: Joint) => from!.at.look.seconds;
  const outs = joints.filter(({ from }) => from).sort((a, b) => secondsAt(a) - secondsAt(b));
  const groups: Offer[][] = [];
  for (const into of joints) {
    const { to } = into;
    if (!to || to.at.look.index === 0) continue;
    const since = (seconds: number) =>
      firstIndex(outs, (out) => secondsAt(out) >= to.at.look.seconds + seconds);
    const offers: Offer[] = [];
    for (const out of outs.slice(since(-LONGEST_GAP_SECONDS), since(SLACK_SECONDS))) {
      if (out.from!.lane === to.lane) continue;
      let from: Glimpse | undefined = out.from;
      while (from && looksBetween(from, to) < 1) from = from.lane.glimpses[from.index - 1];
      if (!from || !isWithinReach(from, to, scene)) continue;
      const offer = { out, into, from, to, guess: guessAt(from, to, scene) + looseness(out) };
      if (allows(offer)) offers.push(offer);
    }
    if (offers.length > 0) groups.push(offers.sort((a, b) => b.guess - a.guess).slice(0, MOST_OFFERS));
    yield;
  }
  return groups;
}

function isWithinReach(from: Glimpse, to: Glimpse, { habits }: Scene): boolean {
  const [past, future] = [from.past, to.future];
  const speed = 2 * habits.motion[0]!.speed + Math.hypot(past.axes[0]!.velocity, past.axes[1]!.velocity);
  const reach =
    ((habits.darts ? 6 : 2) + speed * secondsBetween(from, to)) * Math.max(past.size, future.size);
  return [0, 1].every((axis) => Math.abs(future.axes[axis]!.position - past.axes[axis]!.position) < reach);
}

export const guessAt = (from: Glimpse, to: Glimpse, { habits }: Scene): number =>
  Math.max(reunionOdds(from.past, to.future, habits) - 5 * Math.abs(growth(from, to, 3)), -50);

/** The two best guesses for each past, so that an offer can be set against its strongest rival. */
export function rivalriesOf(groups: readonly Offer[][]): Map<Joint, number[]> {
  const best = new Map<Joint, number[]>();
  for (const { out, into, guess } of groups.flat())
    best.set(out, [...(best.get(out) ?? []), guess + looseness(into)].sort((a, b) => b - a).slice(0, 2));
  return best;
}

/** How much of a second's boxes beside a joint lie on the other track: near 1 where two tracks share an object. */
function sharing(own: Glimpse | undefined, way: 1 | -1, other: Glimpse, scene: Scene): number[] {
  if (!own) return [0, 0];
  const far = along(own, way, scene.habits);
  const stretch = own.lane.glimpses.slice(Math.min(own.index, far.index), Math.max(own.index, far.index) + 1);
  const overlaps = stretch.flatMap(({ at, box }) => {
    const twin = scene.looks[at.look.index]!.find(({ lane }) => lane === other.lane);
    return twin ? [iou(box, twin.box)] : [];
  });
  const mean = overlaps.reduce((sum, overlap) => sum + overlap, 0) / (overlaps.length || 1);
  return [overlaps.length / stretch.length, 2 * mean];
}

/** How sure a joint's own link is, and how much of its track lies beyond it. */
function jointCues({ odds, from, to }: Joint, beyond: number, scene: Scene): number[] {
  if (!from || !to) return [1, 0, 0, 0, 0];
  const seconds = Math.min(beyond * scene.habits.stepSeconds, 4);
  const gap = Math.log(1 + 4 * secondsBetween(from, to));
  return [0, 1 + odds / 3, squash(heldAffinity(from, to, scene.habits) / 3), gap, Math.log(1 + 4 * seconds)];
}

/** How far inside the picture a box is, and will be in a second on its course, in its own sizes. */
function edgeCues({ box, past, future }: Glimpse, way: 1 | -1, { video }: Scene): number[] {
  const { axes, size } = way > 0 ? past : future;
  const inside = (seconds: number) => {
    const x = box.x + box.width / 2 + axes[0]!.velocity * size * seconds;
    const y = box.y + box.height / 2 + axes[1]!.velocity * size * seconds;
    return squash(Math.min(x, y, video.width - x, video.height - y, 4 * size) / size);
  };
  return [inside(0), inside(1)];
}

export function linkCues(
  offer: Offer,
  group: readonly Offer[],
  rivalries: Map<Joint, number[]>,
  scene: Scene,
) {
  const { out, into, from, to, guess } = offer;
  const { habits } = scene;
  const [early, late] = [along(from, -0.5, habits), along(to, 0.5, habits)];
  const [close, wide] = [misses(from, to), misses(early, late)];
  const seconds = secondsBetween(from, to);
  const lead = (own: number, rival = -30) => squash((own - rival) / 3);
  const [best, second] = rivalries.get(out) ?? [];
  const claim = guess + looseness(into);
  const returned = into.from && out.to && looksBetween(into.from, out.to) > 0;
  return [
    squash(guess / 3),
    squash(heldAffinity(from, to, habits) / 3),
    squash(heldAffinity(early, late, habits) / 3),
    squash(reunionOdds(early.past, late.future, habits) / 3),
    returned ? 2.8 + squash(heldAffinity(into.from!, out.to!, habits) / 3) : 0,
    lead(guess, group.find((other) => other.from.lane !== from.lane)?.guess),
    lead(claim, claim === best ? second : best),
    Math.log(seconds + 0.1),
    seconds / 5,
    iou(from.box, to.box),
    ...[close.apart, close.forward, close.backward, close.between, wide.between].map((off) =>
      squash(2 * off),
    ),
    squash((4 * wide.between) / (seconds + 1)),
    squash(4 * close.vertical),
    squash(2 * wide.turn),
    squash(2 * wide.speed),
    squash(10 * Math.abs(growth(from, to, 3))),
    squash(10 * Math.abs(growth(early, late, 3))),
    squash(5 * Math.abs(growth(early, late, 2))),
    squash(colourLikeness(from.past, to.future, habits)),
    squash(colourLikeness(early.past, late.future, habits)),
    +isScored(to.box),
    ...jointCues(out, from.lane.glimpses.length - from.index - 1, scene),
    ...jointCues(into, to.index, scene),
    ...sharing(out.to, 1, to, scene),
    ...sharing(into.from, -1, from, scene),
    ...edgeCues(from, 1, scene),
    ...edgeCues(to, -1, scene),
    ...sideCues(from, -1, habits),
    ...sideCues(to, 1, habits),
  ];
}
