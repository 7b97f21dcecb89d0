import { reunionOdds } from "../linking/affinity.ts";
import { firstIndex } from "../range.ts";
import { growth, squash } from "./cues.ts";
import type { Joint } from "./joints.ts";
import { linkCues, type Pairing } from "./link-cues.ts";
import { before, looksBetween, secondsBetween, type Glimpse, type Scene } from "./scene.ts";
import type { Work } from "./work.ts";

/** The longest absence that a doubt reaches across. Longer finds more returns, and takes longer. */
export const LONGEST_GAP_SECONDS = 12;
/** How many pasts are weighed for each future, and by how much they may trail the best, in log odds. */
const MOST_OFFERS = 6;
const MOST_BEHIND = 12;
/** Among a great many loose ends, only the latest are considered, so that the work stays in proportion. */
const MOST_PASTS = { seen: 3000, weighed: 200 };
/** Joints of two tracks are each a little off, so a past may end this much after its future begins. */
const SLACK_SECONDS = 0.5;

export interface Offer extends Pairing {
  /** A quick guess at its log odds, by which offers are chosen and set against each other. */
  guess: number;
  cues: number[];
}

/** The logarithm of a joint's chance of being a true cut. */
const looseness = ({ odds }: Joint): number => -Math.log(1 + Math.exp(-odds));

/** For each joint that has a future, the best offers of a past, best first. */
export function* offersOf(joints: readonly Joint[], scene: Scene): Work<Offer[][]> {
  const secondsAt = ({ from }: Joint) => from!.at.look.seconds;
  const outs = joints.filter(({ from }) => from).sort((a, b) => secondsAt(a) - secondsAt(b));
  const groups: Offer[][] = [];
  for (const into of joints) {
    const { to } = into;
    if (!to || to.at.look.index === 0) continue;
    const since = (seconds: number) =>
      firstIndex(outs, (out) => secondsAt(out) >= to.at.look.seconds + seconds);
    const offers: Omit<Offer, "cues">[] = [];
    const latest = since(SLACK_SECONDS) - 1;
    const earliest = Math.max(since(-LONGEST_GAP_SECONDS), latest - MOST_PASTS.seen);
    for (let at = latest; at >= earliest && offers.length < MOST_PASTS.weighed; at--) {
      const out = outs[at]!;
      let { from } = out;
      while (from && looksBetween(from, to) < 1) from = before(from);
      if (!from || from.lane === to.lane || !isWithinReach(from, to, scene)) continue;
      const odds = reunionOdds(from.past, to.future, scene.habits) - 5 * Math.abs(growth(from, to, 3));
      offers.push({ out, into, from, to, guess: odds + looseness(out) });
    }
    const best = offers
      .sort((a, b) => b.guess - a.guess)
      .filter(({ guess }, rank) => rank < MOST_OFFERS && guess > offers[0]!.guess - MOST_BEHIND);
    if (best.length > 0) groups.push(best.map((offer) => ({ ...offer, cues: linkCues(offer, scene) })));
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

/** Each offer's cues, and how it stands against its strongest rivals for the future and for the past. */
export function cuesAmongRivals(groups: readonly Offer[][]): number[][][] {
  const claimOf = ({ guess, into }: Offer) => guess + looseness(into);
  const claims = new Map<Joint, number[]>();
  for (const offer of groups.flat())
    claims.set(
      offer.out,
      [...(claims.get(offer.out) ?? []), claimOf(offer)].sort((a, b) => b - a).slice(0, 2),
    );
  const lead = (own: number, rival = own - MOST_BEHIND) => squash(Math.min(own - rival, MOST_BEHIND) / 3);
  return groups.map((group) =>
    group.map((offer) => {
      const [best, second] = claims.get(offer.out)!;
      return [
        ...offer.cues,
        squash(offer.guess / 3),
        lead(offer.guess, group.find(({ from }) => from.lane !== offer.from.lane)?.guess),
        lead(claimOf(offer), claimOf(offer) === best ? second : best),
      ];
    }),
  );
}
