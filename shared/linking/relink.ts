import { affinity } from "./affinity.ts";
import { filter, observe, type Estimate, type MotionModel } from "./kalman.ts";
import { match, type Offer } from "./match.ts";
import { chainFrom, type Look, type Sighting } from "./sighting.ts";

const LOOK_AHEAD = 50;

/**
 * Goes through the video and, before each look, cuts every track and joins pasts to futures in the best
 * way. On unlinked sightings this is an ordinary online tracker; each later pass also knows the future.
 */
export function relink(looks: Look[], model: MotionModel, maxGapSeconds: number): void {
  const ahead = new Map<Sighting, Estimate>();
  function futureAt(first: Sighting): Estimate {
    if (!ahead.has(first)) {
      const estimates = filter(chainFrom(first, 3 * LOOK_AHEAD).reverse(), model);
      for (const estimate of estimates.slice(-2 * LOOK_AHEAD)) ahead.set(estimate.at, estimate);
    }
    return ahead.get(first)!;
  }

  const pasts = new Map<Sighting, Estimate>();
  const futures = new Set<Estimate>();
  let offers: Offer<Estimate, Estimate>[] = [];
  let fresh: Estimate[] = [];
  let horizon = 0;
  const offer = (left: Estimate, right: Estimate) => {
    const { seconds, index } = left.at.look;
    if (right.at.look.seconds - seconds > maxGapSeconds && right.at.look.index > index + 1) return;
    const gain = affinity(left, right, model);
    if (gain > 0) offers.push({ left, right, gain });
  };

  for (const look of looks) {
    const arrivals = fresh.flatMap(({ at }) => (at.next && at.next.look.index < horizon ? [at.next] : []));
    for (
      ;
      horizon <= look.index || (looks[horizon]?.seconds ?? Infinity) <= look.seconds + maxGapSeconds;
      horizon++
    )
      for (const sighting of looks[horizon]!.sightings)
        if (!sighting.previous || sighting.previous.look.index < look.index) arrivals.push(sighting);

    for (const past of fresh) for (const future of futures) offer(past, future);
    for (const past of fresh) pasts.set(past.at, past);
    for (const future of arrivals.map(futureAt)) {
      futures.add(future);
      for (const past of pasts.values()) offer(past, future);
    }

    for (const past of pasts.keys()) if (past.next) past.next = past.next.previous = null;
    for (const { left, right } of match(offers)) {
      left.at.next = right.at;
      right.at.previous = left.at;
    }

    fresh = look.sightings.map((sighting) => {
      const past = sighting.previous ? pasts.get(sighting.previous) : undefined;
      if (past) pasts.delete(past.at);
      futures.delete(ahead.get(sighting)!);
      ahead.delete(sighting);
      return observe(past, sighting, model);
    });
    for (const past of pasts.keys())
      if (!past.next && look.seconds - past.look.seconds > maxGapSeconds) pasts.delete(past);
    offers = offers.filter(({ left, right }) => right.at.look !== look && pasts.has(left.at));
  }
}
