import { lengthOf, subtract, type Range } from "../range.ts";
import type { Path, Track } from "./records.ts";

/** From a track's first box to its last, gaps included. */
export const extentOf = ({ spans }: Path): Range => ({ first: spans[0]!.first, last: spans.at(-1)!.last });

export const countFrames = (ranges: readonly Range[]): number =>
  ranges.reduce((sum, range) => sum + lengthOf(range), 0);

export const keyframesOf = (path: Path): number[] => path.chunks.flatMap((chunk) => chunk.keyframes);

export const isChecked = (path: Path): boolean =>
  path.checked.length > 0 && subtract(path.spans, path.checked).length === 0;

/** Null for a track that no model scored. */
export function meanScore({ chunks }: Path): number | null {
  const scored = chunks.reduce((sum, chunk) => sum + chunk.scored, 0);
  return scored === 0 ? null : chunks.reduce((sum, chunk) => sum + chunk.scoreSum, 0) / scored;
}

/** Differs once a track's boxes, ID, label or lock have changed, and is the same again after undo. */
export function stampOf({ id, label, locked, spans, chunks }: Track): number {
  let hash = 0;
  const add = (value: number) => (hash = Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1) + 1);
  [id, label, +locked].forEach(add);
  for (const { first, last } of spans) [first, last].forEach(add);
  for (const { key } of chunks) add(key);
  return hash;
}

/** The lowest ID above all that are in use. */
export const nextId = (tracks: readonly Track[]): number =>
  tracks.reduce((top, { id }) => Math.max(top, id), 0) + 1;

const BUCKET_FRAMES = 256;

/** Finds the tracks that may have a box in a frame, in the order given, without going through them all. */
export function indexByFrame<T extends Pick<Path, "spans">>(
  tracks: readonly T[],
): (frame: number) => readonly T[] {
  const buckets = new Map<number, T[]>();
  const bucketOf = (frame: number) => Math.floor(frame / BUCKET_FRAMES);
  for (const track of tracks)
    for (const span of track.spans)
      for (let number = bucketOf(span.first); number <= bucketOf(span.last); number++) {
        const bucket = buckets.get(number);
        if (!bucket) buckets.set(number, [track]);
        else if (bucket.at(-1) !== track) bucket.push(track);
      }
  return (frame) => buckets.get(bucketOf(frame)) ?? [];
}
