import { reunionOdds } from "../../linking/affinity.ts";
import { firstIndex } from "../../range.ts";
import { growth, squash } from "../cues/cues.ts";
import type { Joint } from "./joints.ts";
import { linkCues, type Pairing } from "../cues/link-cues.ts";
import { before, looksBetween, type Glimpse, type Scene } from "../scene/scene.ts";
import type { Work } from "../work.ts";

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
  const departures = joints
    .flatMap((out) => (out.from ? departureOf(out, out.from, scene) : []))
    .sort((a, b) => a.seconds - b.seconds);
  const groups: Offer[][] = [];
  for (const into of joints) {
    const { to } = into;
    if (!to || to.at.look.index === 0) continue;
    const since = (seconds: number) =>
      firstIndex(departures, (own) => own.seconds >= to.at.look.seconds + seconds);
    const offers: Omit<Offer, "cues">[] = [];
    const latest = since(SLACK_SECONDS) - 1;
    const earliest = Math.max(since(-LONGEST_GAP_SECONDS), latest - MOST_PASTS.seen);
    for (let at = latest; at >= earliest && offers.length < MOST_PASTS.weighed; at--) {
      const departure = endingBefore(departures[at]!, to, scene);
      if (!departure || !isWithinReach(departure, to, scene) || departure.from.lane === to.lane) continue;
      const { out, from } = departure;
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

/** Where a past ends and how fast it may go on from there, in one small object, since a crowd asks very often. */
function departureOf(out: Joint, from: Glimpse, { habits }: Scene) {
  const { axes, size } = from.past;
  const speed = 2 * habits.motion[0]!.speed + Math.hypot(axes[0]!.velocity, axes[1]!.velocity);
  return {
    out,
    from,
    x: axes[0]!.position,
    y: axes[1]!.position,
    size,
    speed,
    seconds: from.at.look.seconds,
  };
}

type Departure = ReturnType<typeof departureOf>;

/** The same past, ending before a future begins. */
function endingBefore(departure: Departure, to: Glimpse, scene: Scene): Departure | undefined {
  if (departure.seconds < to.at.look.seconds) return departure;
  let from: Glimpse | undefined = departure.from;
  while (from && looksBetween(from, to) < 1) from = before(from);
  return from && departureOf(departure.out, from, scene);
}

function isWithinReach(
  { x, y, size, speed, seconds }: Departure,
  { at, future }: Glimpse,
  { habits }: Scene,
): boolean {
  const reach = ((habits.darts ? 6 : 2) + speed * (at.look.seconds - seconds)) * Math.max(size, future.size);
  return Math.abs(future.axes[0]!.position - x) < reach && Math.abs(future.axes[1]!.position - y) < reach;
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
