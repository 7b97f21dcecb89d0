import { iou, mix, type Box } from "../box.ts";
import { arrivesAt, fitKeyframes } from "./fit-keyframes.ts";
import type { Sighting } from "./pursuit.ts";

/** Two directions whose boxes overlap less than this disagree. */
const AGREEMENT = 0.5;
/** What reaching the other keyframe adds to a direction's credit on every frame. Nearness adds up to 1. */
const ARRIVAL_CREDIT = 1;

export interface Fused {
  /** One for each frame from the start to the end, both included; undefined where the object is not seen. */
  path: (Sighting | undefined)[];
  /** Places in `path`. */
  doubts: number[];
}

/** Joins what was seen from `start` and from `end`, `length` frames apart. Either may have stopped early. */
export function fuse(
  [start, end]: [Box, Box],
  length: number,
  outward: readonly Sighting[],
  homeward: readonly Sighting[],
): Fused {
  const fitted = [fitKeyframes(outward, start, length, end), fitKeyframes(homeward, end, length, start)];
  const ifFound = (sighting?: Sighting) => (sighting?.found ? sighting : undefined);
  const out = (at: number) => ifFound(fitted[0]![at]);
  const home = (at: number) => ifFound(fitted[1]![length - at]);
  const overlap = (at: number) => (out(at) && home(at) ? iou(out(at)!.box, home(at)!.box) : 0);
  const agree = (at: number) => overlap(at) >= AGREEMENT || (!out(at) && !home(at));

  const arrivals = Number(arrivesAt(outward[length], end)) - Number(arrivesAt(homeward[length], start));
  /** How much likelier the outward box is right than the homeward one. */
  const lead = (at: number) =>
    (out(at)?.score ?? 0) - (home(at)?.score ?? 0) + 1 - (2 * at) / length + ARRIVAL_CREDIT * arrivals;

  const path: Fused["path"] = [{ box: start, score: 1, found: true }];
  const doubts: number[] = [];
  while (path.length < length) {
    const first = path.length;
    if (agree(first)) {
      const [a, b] = [out(first), home(first)];
      path.push(a && b && { ...a, box: mix(a.box, b.box, first / length), score: (a.score + b.score) / 2 });
      continue;
    }
    const stretch = [];
    for (let at = first; at < length && !agree(at); at++) stretch.push(at);

    // A direction that has gone wrong stays wrong, so the path changes over once, where that earns most.
    let [change, best, sum] = [first, 0, 0];
    for (const at of stretch) if ((sum += lead(at)) > best) [change, best] = [at + 1, sum];
    for (const at of stretch) {
      const [chosen, other] = at < change ? [out(at), home(at)] : [home(at), out(at)];
      // While one direction has yet to come, the other is all there is.
      const looked = at < change ? at < outward.length : length - at < homeward.length;
      const otherArrived = arrivals === (at < change ? -1 : 1);
      path.push(chosen ?? (!looked || otherArrived || arrivals === 0 ? other : undefined));
    }

    const compared = stretch.filter((at) => at < outward.length && length - at < homeward.length);
    const middle = (compared[0]! + compared.at(-1)!) / 2;
    const rank = (at: number) => overlap(at) + Math.abs(at - middle) / length / 100;
    if (compared.length > 0) doubts.push(compared.reduce((a, b) => (rank(b) < rank(a) ? b : a)));
  }
  path.push({ box: end, score: 1, found: true });
  return { path, doubts };
}
