import { match } from "../../linking/match.ts";
import { logit, sigmoid } from "../../linking/statistics.ts";
import { colourLikeness, misses } from "../cues/cues.ts";
import { groupBy } from "../../group-by.ts";
import type { Joint } from "./joints.ts";
import { oddsOf, type Network } from "../cues/network.ts";
import { cuesAmongRivals, type Offer } from "./offers.ts";
import { secondsBetween, type Scene } from "../scene/scene.ts";
import type { Study } from "./study.ts";
import { spotOf, type Link, type Suspicion } from "./suspicion.ts";
import type { Verdicts } from "./verdicts.ts";
import type { Work } from "../work.ts";

/** The linker changes only what is at least this likely. Lower changes more at one key, and more wrongly. */
const RELINK_LIKELIHOOD = 0.7;
/** A link's reverse makes it a swap if it is at least this share as likely. */
const MUTUAL_SHARE = 0.25;
/** Doubts about the same two tracks within this time are one. */
const SAME_DOUBT_SECONDS = 0.9;
/** The networks learned from streets, where many tracks begin and end behind something. */
const RARE_ENDS = { most: 4, odds: 6 };
const MOST_LINKS = 3;
const LEAST_LINK = 0.01;

type Weighed = Offer & { likelihood: number };

/** Where a track continues another's object, and where it leaves its own for none that is known. */
export function* suspectIdentities(study: Study, verdicts: Verdicts, link: Network): Work<Suspicion[]> {
  const { scene } = study;
  const joints = new Set(study.joints.filter((joint) => !verdicts.pins(joint)));
  const offered = study.offers
    .map((group) =>
      group.filter((offer) => joints.has(offer.out) && joints.has(offer.into) && !verdicts.forbids(offer)),
    )
    .filter((group) => group.length > 0);
  const rarity = rarityAmong(study);
  const weighed: Weighed[][] = [];
  const claimed = new Map<Joint, number>();
  for (const [index, cues] of cuesAmongRivals(offered).entries()) {
    const odds = cues.map((own, at) => Math.exp(oddsOf(link, own)) * rarity(offered[index]![at]!));
    const all = odds.reduce((sum, own) => sum + own, 1);
    weighed.push(offered[index]!.map((offer, at) => ({ ...offer, likelihood: odds[at]! / all })));
    for (const { out, likelihood } of weighed.at(-1)!) claimed.set(out, (claimed.get(out) ?? 0) + likelihood);
    yield;
  }
  // A past goes on as one future at most.
  for (const offer of weighed.flat()) offer.likelihood /= Math.max(claimed.get(offer.out)!, 1);
  const groups = weighed.map(onePerLane).filter((offers) => offers.length > 0);

  const relinked = relink(groups.flat());
  const kept = withoutRepeats(groups);
  const byPair = groupBy(groups.flat(), pairOf);
  const identities = kept.map((offers): Suspicion => {
    const best = offers[0]!;
    const spot = spotOf(best.to);
    return {
      kind: "identity",
      spot,
      likelihood: likelihoodOf(offers),
      links: offers.slice(0, MOST_LINKS).map((offer) => linkOf(offer, byPair, scene)),
      taught: relinked.has(best) && verdicts.bearsOn(best) && !verdicts.refusedRelink(spot),
    };
  });
  return [...identities, ...unexplained([...joints], groups.flat(), scene)];
}

/** Where hardly any track starts or ends in the open, an end and a start that do are probably one object. */
function rarityAmong({ joints, scene }: Study): (offer: Offer) => number {
  const isInTheOpen = ({ from, to }: Joint) => {
    const { atEdge, look } = (from ?? to)!.at;
    return !(from && to) && !atEdge && look.index > 1 && look.index < scene.looks.length - 2;
  };
  const isRare = joints.filter(isInTheOpen).length <= RARE_ENDS.most;
  return ({ out, into }) => (isRare && isInTheOpen(out) && isInTheOpen(into) ? RARE_ENDS.odds : 1);
}

const likelihoodOf = (offers: Weighed[]) => offers.reduce((sum, { likelihood }) => sum + likelihood, 0);

/** Several joints of one track are one candidate to the annotator. The likeliest first. */
function onePerLane(offers: Weighed[]): Weighed[] {
  const kept: Weighed[] = [];
  for (const offer of offers.sort((a, b) => b.likelihood - a.likelihood)) {
    const better = kept.find(({ from }) => from.lane === offer.from.lane);
    if (better) better.likelihood += offer.likelihood;
    else kept.push(offer);
  }
  return kept
    .filter(({ likelihood }) => likelihood >= LEAST_LINK)
    .sort((a, b) => b.likelihood - a.likelihood);
}

/** The likely links that gain the most together, with no past or future used twice. */
function relink(offers: Weighed[]): Set<Weighed> {
  const likely = offers
    .filter(({ likelihood }) => likelihood > RELINK_LIKELIHOOD)
    .map((offer) => ({
      left: offer.from.past,
      right: offer.to.future,
      gain: logit(offer.likelihood),
      offer,
    }));
  const chosen = new Set<object>(match(likely));
  return new Set(likely.filter((own) => chosen.has(own)).map(({ offer }) => offer));
}

const pairOf = ({ from, to }: Offer) => [from.lane.number, to.lane.number].sort().join();
const areAtOnce = (a: Offer, b: Offer) => Math.abs(secondsBetween(a.to, b.to)) <= SAME_DOUBT_SECONDS;

/** A swap is seen from both of its tracks, and is asked about once. */
function withoutRepeats(groups: Weighed[][]): Weighed[][] {
  const byPair = groupBy(
    groups.map(([best]) => best!),
    pairOf,
  );
  return groups.filter(
    ([best]) =>
      !byPair
        .get(pairOf(best!))!
        .some((other) => other.likelihood > best!.likelihood && areAtOnce(other, best!)),
  );
}

function linkOf(offer: Weighed, byPair: Map<string, Weighed[]>, { habits }: Scene): Link {
  const { from, to, likelihood } = offer;
  const isReverse = (other: Weighed) =>
    other.from.lane === to.lane && other.into === offer.out && other.likelihood > MUTUAL_SHARE * likelihood;
  return {
    from: spotOf(from),
    to: spotOf(to),
    likelihood,
    colours: colourLikeness(from.past, to.future, habits),
    offCourse: misses(from, to).between,
    mutual: byPair.get(pairOf(offer))!.some(isReverse),
  };
}

/** Weak steps, by as much as no link to another track accounts for them. */
function unexplained(joints: Joint[], offers: Weighed[], { habits }: Scene): Suspicion[] {
  // Steps were learned from objects that glide. For those that dart, a sudden step says much less.
  const trust = habits.darts ? 0.16 : 0.3;
  const explained = new Map<Joint, number>();
  for (const { out, into, likelihood } of offers)
    for (const joint of [out, into]) explained.set(joint, (explained.get(joint) ?? 0) + likelihood);
  return joints.flatMap((joint): Suspicion[] => {
    const likelihood = trust * sigmoid(joint.odds) - 2 * (explained.get(joint) ?? 0);
    return joint.from && joint.to && likelihood > 0
      ? [{ kind: "jump", spot: spotOf(joint.to), since: joint.from.box.frame, likelihood }]
      : [];
  });
}
