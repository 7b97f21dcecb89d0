import { union, type Range } from "../range.ts";
import type { Anchor, ChunkRef, Key } from "./records.ts";

const SOURCES = ["drawn", "imported", "tracked", "interpolated"] as const;
export type Source = (typeof SOURCES)[number];

export interface TrackBox extends Anchor {
  source: Source;
  /** A model's confidence, where one made the box. */
  score: number | null;
  /** Null where nobody set it; -1 where an imported file said that it is unknown. */
  visibility: number | null;
  occluded: boolean;
  ignore: boolean;
  /** A person said that the object is gone after this box, so a later keyframe does not join up with it. */
  leaves: boolean;
}

/** Eight doubles a box: frame, x, y, width, height, score, visibility, flags. NaN stands for null. */
export type Chunk = Float64Array;
export type ReadChunk = (key: Key) => Chunk;

/** Larger chunks mean fewer references in a track, and more to copy at each cut. */
export const CHUNK_BOXES = 256;
const FIELDS = 8;
const [SOURCE_BITS, OCCLUDED, IGNORE, LEAVES] = [3, 4, 8, 16];
const WEAK_SCORE = 0.5;

export const newBox = (place: Anchor, source: Source, score: number | null = null): TrackBox => ({
  frame: place.frame,
  x: place.x,
  y: place.y,
  width: place.width,
  height: place.height,
  source,
  score,
  visibility: null,
  occluded: false,
  ignore: false,
  leaves: false,
});

export function packChunk(boxes: readonly TrackBox[]): Chunk {
  const chunk = new Float64Array(boxes.length * FIELDS);
  boxes.forEach((box, index) => {
    const flags =
      SOURCES.indexOf(box.source) + OCCLUDED * +box.occluded + IGNORE * +box.ignore + LEAVES * +box.leaves;
    chunk.set(
      [box.frame, box.x, box.y, box.width, box.height, box.score ?? NaN, box.visibility ?? NaN, flags],
      index * FIELDS,
    );
  });
  return chunk;
}

export const boxCount = (chunk: Chunk): number => chunk.length / FIELDS;

export function boxOfChunk(chunk: Chunk, index: number): TrackBox {
  const at = index * FIELDS;
  const [score, visibility, flags] = [chunk[at + 5]!, chunk[at + 6]!, chunk[at + 7]!];
  return {
    frame: chunk[at]!,
    x: chunk[at + 1]!,
    y: chunk[at + 2]!,
    width: chunk[at + 3]!,
    height: chunk[at + 4]!,
    source: SOURCES[flags & SOURCE_BITS]!,
    score: Number.isNaN(score) ? null : score,
    visibility: Number.isNaN(visibility) ? null : visibility,
    occluded: (flags & OCCLUDED) !== 0,
    ignore: (flags & IGNORE) !== 0,
    leaves: (flags & LEAVES) !== 0,
  };
}

export const unpackChunk = (chunk: Chunk): TrackBox[] =>
  Array.from({ length: boxCount(chunk) }, (_, index) => boxOfChunk(chunk, index));

/** Index of the first box on or after a frame that is not past the chunk's last. */
export function indexInChunk(chunk: Chunk, frame: number): number {
  // Frames rise by at least one, so this is exact for a dense chunk and an upper bound for a sparse one.
  let index = Math.max(0, Math.min(frame - chunk[0]!, boxCount(chunk) - 1));
  while (index > 0 && chunk[(index - 1) * FIELDS]! >= frame) index--;
  return index;
}

export function describeChunk(key: Key, boxes: readonly TrackBox[]): ChunkRef {
  const weak: Range[] = [];
  const ref = {
    key,
    first: boxes[0]!.frame,
    last: boxes.at(-1)!.frame,
    keyframes: [] as number[],
    scored: 0,
    scoreSum: 0,
  };
  for (const { frame, source, score } of boxes) {
    if (source === "drawn") ref.keyframes.push(frame);
    if (score === null) continue;
    ref.scored++;
    ref.scoreSum += score;
    if (score < WEAK_SCORE || source === "interpolated") weak.push({ first: frame, last: frame });
  }
  return { ...ref, weak: union(weak) };
}

export const chunkToBytes = (chunk: Chunk): Uint8Array =>
  new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);

/** Copies, because bytes from a socket or a database need not be aligned for doubles. */
export const chunkFromBytes = (bytes: Uint8Array): Chunk => new Float64Array(new Uint8Array(bytes).buffer);
