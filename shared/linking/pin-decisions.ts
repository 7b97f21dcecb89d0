import { sightingFinder, type FilledTrack } from "./anchors.ts";
import type { Constraints } from "./constraints.ts";
import { chainFrom, connect, type Sighting } from "./sighting.ts";

/** A decision holds for this long on either side, or the linker would obey it by dropping a single box. */
const HELD_SECONDS = 0.5;

/** Whether a person has said that something on one side is not the object on the other. */
export const areKeptApart = (earlier: readonly number[], later: readonly number[]): boolean =>
  later.length > 0 && earlier.some((mark) => later.includes(-mark));

/** Turns decisions on identity into pinned links and marks, which every later pass of `relink` obeys. */
export function pinDecisions(tracks: FilledTrack[], decisions: Constraints["decisions"], fps: number): void {
  const sightingAt = sightingFinder(tracks, HELD_SECONDS * fps);
  const pairs = decisions.flatMap(({ kind, anchors }) => {
    if (kind === "not-object") return [];
    const [first, second] = anchors.toSorted((a, b) => a.frame - b.frame);
    const [from, to] = [sightingAt(first!, "before"), sightingAt(second!, "after")];
    return from && to && from !== to ? [{ kind, from, to }] : [];
  });
  for (const [index, { kind, from, to }] of pairs.toReversed().entries()) {
    from.vouched = to.vouched = true;
    if (kind === "same") pinTogether(from, to);
    else if (headOf(from) !== headOf(to)) {
      from.marks = [...from.marks, index + 1];
      to.marks = [...to.marks, -index - 1];
    }
  }
  for (const { from, to } of pairs) {
    hold(from, "previous");
    hold(to, "next");
  }
  // A join to a pinned stretch is judged at its first sighting, which must speak for all of it.
  for (const head of new Set(pairs.flatMap(({ from, to }) => [headOf(from), headOf(to)])))
    head.marks = marksFrom(head);
}

function headOf(at: Sighting): Sighting {
  while (at.previous?.pinned) at = at.previous;
  return at;
}

function pinnedFrom(at: Sighting): Sighting[] {
  const stretch = [at];
  while (at.pinned) stretch.push((at = at.next!));
  return stretch;
}

const marksFrom = (head: Sighting): number[] => pinnedFrom(head).flatMap(({ marks }) => marks);

/** Does nothing where a newer decision stands against it. */
function pin(from: Sighting, to: Sighting): boolean {
  if (areKeptApart(marksFrom(headOf(from)), marksFrom(to))) return false;
  connect(from, to);
  return (from.pinned = true);
}

function pinTogether(from: Sighting, to: Sighting): void {
  const [tail, head] = [pinnedFrom(from).at(-1)!, headOf(to)];
  if (tail.look.index >= head.look.index) return;
  const between = chainFrom(tail, head.look.index - tail.look.index + 1);
  const kept = between.slice(0, between.indexOf(head) + 1);
  const marks = [...marksFrom(headOf(tail)), ...kept.flatMap((at) => at.marks), ...marksFrom(head)];
  if (kept.length === 0 || areKeptApart(marks, marks)) pin(tail, head);
  else for (const at of kept.slice(0, -1)) at.pinned = true;
}

function hold(anchored: Sighting, side: "previous" | "next"): void {
  for (let at = anchored, other; (other = at[side]); at = other) {
    const [from, to] = side === "next" ? [at, other] : [other, at];
    const isFar = Math.abs(other.look.seconds - anchored.look.seconds) > HELD_SECONDS;
    if (isFar || (!from.pinned && !pin(from, to))) return;
  }
}
