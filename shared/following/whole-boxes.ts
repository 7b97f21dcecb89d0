import type { Box, Size } from "../box.ts";
import { mean, quantile } from "../linking/statistics.ts";
import type { Sighting } from "./pursuit.ts";

/** A side that falls below the first share of its usual length is in a dip, for as long as it is below the second. */
const DIP = { deep: 0.7, ends: 0.9 };
/** Seconds of sightings that give the usual length. Longer outlasts slower passers-by, and undoes more true changes. */
const REACH_SECONDS = 2;
const MOST_SAMPLES = 32;
/** The usual length is a long one, but not the longest, which may be a slip. */
const USUAL = 0.6;
/** An object that passes behind something keeps this much of its length, and strays no further from its course. */
const STEADY = { length: 0.75, stray: 0.1 };

export type Stage = Size & { fps: number };

/** A box along one axis, so many steps into the leg. */
interface Extent {
  at: number;
  from: number;
  length: number;
}

interface Seen extends Extent {
  /** Whether the picture's edge cuts its start or its end. */
  cut: "start" | "end" | null;
}

/** For each extent, the usual length of those before it; 0 for none. Early on, the keyframe's counts too. */
function lengthsBefore(extents: readonly Seen[], reach: number, keyframe = 0): number[] {
  const stride = Math.ceil(reach / MOST_SAMPLES);
  const lengths: number[] = [];
  return extents.map(({ cut, length }, index) => {
    const usual = quantile(lengths.slice(-Math.ceil(reach / stride)), USUAL);
    if (index % stride === 0 && !cut) lengths.push(length);
    return Math.max(usual, lengths.length * stride <= reach ? keyframe : 0);
  });
}

/** Runs of indices whose shares stay under the level at which a dip ends. */
function dipsIn(shares: readonly number[]): number[][] {
  const dips: number[][] = [[]];
  for (const [index, share] of shares.entries())
    if (share < DIP.ends) dips.at(-1)!.push(index);
    else if (dips.at(-1)!.length > 0) dips.push([]);
  return dips.filter((dip) => dip.length > 0);
}

/** Where the middle is at each step, on the line through two extents. */
function courseOf(a: Extent, b: Extent): (at: number) => number {
  const [from, to] = [a.from + a.length / 2, b.from + b.length / 2];
  return (at) => from + ((to - from) * (at - a.at)) / (b.at - a.at || 1);
}

/** An extent of `full` length that covers `seen`, as near to its course as it can be. */
function grown(seen: Seen, full: number, course: (at: number) => number): Extent & { stray: number } {
  const onCourse = course(seen.at) - full / 2;
  const earliest = seen.from + seen.length - full;
  const covering = Math.min(Math.max(onCourse, earliest), seen.from);
  const placed = seen.cut ? { start: earliest, end: seen.from }[seen.cut] : covering;
  return { at: seen.at, from: placed, length: full, stray: Math.abs(covering - onCourse) / full };
}

/** The extents that are partly hidden, made whole. The leg has `steps` sightings, of which `seen` were found. */
function madeWhole(
  seen: readonly Seen[],
  steps: number,
  reach: number,
  start: Extent,
  end?: Extent,
): Extent[] {
  const before = lengthsBefore(seen, reach, start.length);
  const after = lengthsBefore(seen.toReversed(), reach, end?.length).reverse();
  const endsLost = !end && seen.at(-1)!.at < steps - 1;
  const usual = seen.map(({ cut }, index) => {
    const staysHidden = (endsLost && seen.length - index <= reach) || (cut && after[index] === 0);
    return Math.min(before[index]!, staysHidden ? Infinity : after[index]!);
  });
  const shares = seen.map(({ length }, index) => length / usual[index]!);

  return dipsIn(shares).flatMap((dip) => {
    const left = seen[dip[0]! - 1] ?? start;
    const right = seen[dip.at(-1)! + 1] ?? end;
    const course = right
      ? courseOf(left, right)
      : courseOf(seen[dip[0]! - Math.ceil(reach / 4)] ?? start, left);
    const full = dip.reduce((longest, index) => Math.max(longest, usual[index]!), 0);
    const whole = dip.map((index) => grown(seen[index]!, full, course));
    if (dip.some((index) => seen[index]!.cut)) return whole;
    const vanishes = (right?.at ?? steps) - left.at > dip.length + 2;
    const kept = dip.map((index) => usual[index]! / Math.max(before[index]!, after[index]!));
    const isSteady = mean(kept) > STEADY.length && mean(whole.map(({ stray }) => stray)) < STEADY.stray;
    return dip.some((index) => shares[index]! < DIP.deep) && (vanishes || isSteady) ? whole : [];
  });
}

/**
 * Grows a leg's boxes of what is visible to cover the hidden parts too. A side that is short for a while gets its
 * usual length if the object vanishes meanwhile, is cut by the picture's edge, or keeps its course. Otherwise the
 * object is taken to have turned or changed shape. `end` is a keyframe on the frame of the last sighting.
 */
export function wholeBoxes(path: readonly Sighting[], stage: Stage, start: Box, end?: Box): Sighting[] {
  const whole = [...path];
  if (path.length === 0) return whole;
  for (const [edge, side] of [
    ["x", "width"],
    ["y", "height"],
  ] as const) {
    const extentOf = (box: Box, at: number): Seen => {
      const cut = box[edge] < 1 ? "start" : box[edge] + box[side] > stage[side] - 1 ? "end" : null;
      return { at, from: box[edge], length: box[side], cut };
    };
    const seen = path.flatMap(({ box, found }, at) => (found ? [extentOf(box, at)] : []));
    const ends = [extentOf(start, -1), end && extentOf(end, path.length)] as const;
    for (const { at, from, length } of madeWhole(seen, path.length, REACH_SECONDS * stage.fps, ...ends))
      whole[at] = { ...path[at]!, box: { ...whole[at]!.box, [edge]: from, [side]: length } };
  }
  return whole;
}
