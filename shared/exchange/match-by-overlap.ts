import { iou } from "../box.ts";
import { SAME_OBJECT_IOU } from "../edits/decisions.ts";
import { boxAt } from "../project/box-at.ts";
import type { ReadChunk } from "../project/chunk.ts";
import type { Key, Path, Track } from "../project/records.ts";
import { countFrames, extentOf } from "../project/track-facts.ts";
import { intersect, overlaps, rangeAt, type Range } from "../range.ts";

/** How many of two tracks' shared frames are compared. */
const SAMPLES = 20;
/** Tracks that part for more of these than this follow different objects somewhere, and stay apart. */
const MOST_DISAGREEING = 0.2;

type Keyed = Path & { key: Key };

/**
 * For each incoming track, the present one that is on the same object `near` the join: in the frames that they
 * share, or from one's last frame to the other's first. One track takes several only where those take turns.
 */
export function matchByOverlap(
  read: ReadChunk,
  present: Track[],
  incoming: Keyed[],
  near: Range,
): Map<Key, Track> {
  const extents = present.map(extentOf);
  const pairs = incoming.flatMap((other) => {
    const { first, last } = extentOf(other);
    const reach = { first: first - 1, last: last + 1 };
    return present
      .filter((_, index) => overlaps(extents[index]!, reach))
      .map((own) => ({ own, other, weight: agreement(read, own, other, near) }))
      .filter(({ weight }) => weight > 0);
  });
  const partners = new Map<Key, Track>();
  const takenBy = new Map<Key, Keyed[]>();
  for (const { own, other } of pairs.sort((a, b) => b.weight - a.weight)) {
    const rivals = takenBy.get(own.key) ?? [];
    if (partners.has(other.key) || rivals.some(({ spans }) => intersect(spans, other.spans).length > 0))
      continue;
    partners.set(other.key, own);
    takenBy.set(own.key, [...rivals, other]);
  }
  return partners;
}

/** The overlap of their boxes, summed over frames; 0 where they are not on one object. */
function agreement(read: ReadChunk, a: Path, b: Path, near: Range): number {
  const shared = intersect(intersect(a.spans, b.spans), [near]);
  const pairs = shared.length > 0 ? spread(shared).map((frame) => [frame, frame] as const) : handovers(a, b);
  let [sum, disagreeing] = [0, 0];
  for (const [inA, inB] of pairs) {
    const overlap = iou(boxAt(a, inA, read)!, boxAt(b, inB, read)!);
    if (overlap < SAME_OBJECT_IOU && ++disagreeing > MOST_DISAGREEING * pairs.length) return 0;
    sum += overlap;
  }
  return sum && (sum / pairs.length) * Math.max(1, countFrames(shared));
}

/** The pairs of neighbouring frames at which one path stops and the other goes on. */
function handovers(a: Path, b: Path): (readonly [number, number])[] {
  const pairs = a.spans.flatMap(({ first, last }) => [
    [first, first - 1] as const,
    [last, last + 1] as const,
  ]);
  return pairs.filter(([, inB]) => rangeAt(b.spans, inB));
}

/** Evenly spaced frames of sorted ranges. */
function spread(ranges: Range[]): number[] {
  const step = Math.ceil(countFrames(ranges) / SAMPLES);
  const frames: number[] = [];
  let skip = 0;
  for (const { first, last } of ranges) {
    let frame = first + skip;
    for (; frame <= last; frame += step) frames.push(frame);
    skip = frame - last - 1;
  }
  return frames;
}
