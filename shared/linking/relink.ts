import { affinity } from "./affinity.ts";
import { filter, observe, type Estimate, type Habits } from "./estimate.ts";
import { match, type Offer } from "./match.ts";
import { SETTINGS } from "./settings.ts";
import { chainFrom, connect, type Look, type Sighting } from "./sighting.ts";

/** Sightings further ahead than this say nothing more of where an object is. */
const LOOK_AHEAD = 50;

/**
 * Goes through the video and, before each look, cuts every track that is in any doubt and joins pasts to futures in the best way.
 * On unlinked sightings this is an ordinary online tracker. Each later pass also knows where every track
 * goes next, and so undoes swaps. `beforeLook` gets the pasts that end at the look before.
 */
export function relink(
  looks: Look[],
  habits: Habits,
  maxGapSeconds: number,
  beforeLook?: (look: Look, pasts: Estimate[]) => void,
): void {
  const junction = new Junction(habits, maxGapSeconds);
  let newPasts: Estimate[] = [];
  let horizon = 0;
  for (const look of looks) {
    beforeLook?.(look, newPasts);
    const arrivals = newPasts.flatMap(({ at }) => (at.next && at.next.look.index < horizon ? [at.next] : []));
    const inSight = (ahead?: Look) => ahead && ahead.seconds <= look.seconds + maxGapSeconds;
    for (; inSight(looks[horizon]); horizon++)
      for (const sighting of looks[horizon]!.sightings)
        if (!sighting.previous || sighting.previous.look.index < look.index) arrivals.push(sighting);
    junction.add(newPasts, arrivals);
    junction.join();
    newPasts = junction.pass(look);
  }
}

/** The loose ends on both sides of the cut, and what each join across it would gain. */
class Junction {
  private readonly pasts = new Map<Sighting, Estimate>();
  /** Pasts whose link to their next sighting is not cut. */
  private readonly held = new Map<Sighting, Estimate>();
  private readonly futures = new Set<Estimate>();
  /** Futures are filtered backward a stretch at a time, so memory does not grow with the video. */
  private readonly ahead = new Map<Sighting, Estimate>();
  private offers: Offer<Estimate>[] = [];

  constructor(
    private readonly habits: Habits,
    private readonly maxGapSeconds: number,
  ) {}

  add(pasts: Estimate[], arrivals: Sighting[]): void {
    for (const past of pasts) {
      const isHeld = this.isHeld(past.at);
      (isHeld ? this.held : this.pasts).set(past.at, past);
      if (!isHeld) for (const future of this.futures) this.offer(past, future);
    }
    for (const arrival of arrivals) {
      if (arrival.previous && this.held.has(arrival.previous)) continue;
      const future = this.futureAt(arrival);
      this.futures.add(future);
      for (const past of this.pasts.values()) this.offer(past, future);
    }
  }

  join(): void {
    for (const past of this.pasts.keys()) {
      if (past.next) past.next.previous = null;
      past.next = null;
    }
    const chosen = match(this.offers);
    for (const { left, right } of chosen) connect(left.at, right.at);
    for (const { left, right, gain } of this.offers) {
      if (left.at.next === right.at) continue;
      for (const rivalled of [left.at, right.at.previous])
        if (rivalled) rivalled.lead = Math.min(rivalled.lead, -gain);
    }
    for (const { left, gain } of chosen) left.at.lead += gain;
  }

  /** Moves the cut past a look, and gives the pasts that end there. */
  pass(look: Look): Estimate[] {
    const extended = look.sightings.map((sighting) => {
      const pasts = sighting.previous && this.held.has(sighting.previous) ? this.held : this.pasts;
      const past = sighting.previous ? pasts.get(sighting.previous) : undefined;
      if (past) pasts.delete(past.at);
      this.futures.delete(this.ahead.get(sighting)!);
      this.ahead.delete(sighting);
      return observe(past, sighting, this.habits);
    });
    for (const past of this.pasts.keys())
      if (look.seconds - past.look.seconds > this.maxGapSeconds) this.pasts.delete(past);
    this.offers = this.offers.filter(({ left, right }) => right.at.look !== look && this.pasts.has(left.at));
    return extended;
  }

  private isHeld({ pinned, look, next, lead }: Sighting): boolean {
    if (pinned) return true;
    if (this.habits.darts || next?.look.index !== look.index + 1 || next.marks.length > 0) return false;
    const cutEvery = Math.floor(SETTINGS.safeCutSeconds / this.habits.stepSeconds) || 1;
    return lead > SETTINGS.safeLead && look.index % cutEvery !== 0;
  }

  private offer(left: Estimate, right: Estimate): void {
    const from = left.at.look;
    const to = right.at.look;
    if (to.seconds - from.seconds > this.maxGapSeconds && to.index > from.index + 1) return;
    const gain = affinity(left, right, this.habits);
    if (gain > 0) this.offers.push({ left, right, gain });
  }

  private futureAt(first: Sighting): Estimate {
    if (!this.ahead.has(first)) {
      const estimates = filter(chainFrom(first, 5 * LOOK_AHEAD).reverse(), this.habits);
      for (const estimate of estimates.slice(-4 * LOOK_AHEAD)) this.ahead.set(estimate.at, estimate);
    }
    return this.ahead.get(first)!;
  }
}
