import { mix } from "../box.ts";
import { firstIndex, rangeAt } from "../range.ts";
import { boxCount, boxOfChunk, indexInChunk, type ReadChunk, type TrackBox } from "./chunk.ts";
import type { ChunkRef, Path } from "./records.ts";

/** The one or two chunks that `boxAt` reads for a frame; none where the object is absent. */
export function chunksAt(path: Path, frame: number): ChunkRef[] {
  if (!rangeAt(path.spans, frame)) return [];
  const index = firstIndex(path.chunks, ({ last }) => last >= frame);
  return path.chunks.slice(path.chunks[index]!.first <= frame ? index : index - 1, index + 1);
}

/** A track's box in a frame, stored or interpolated; null where it has none. The stage and every export use this. */
export function boxAt(path: Path, frame: number, read: ReadChunk): TrackBox | null {
  const refs = chunksAt(path, frame);
  if (refs.length === 0) return null;
  const chunk = read(refs.at(-1)!.key);
  const index = indexInChunk(chunk, frame);
  const next = boxOfChunk(chunk, index);
  if (next.frame === frame) return next;

  const earlier = read(refs[0]!.key);
  const previous = boxOfChunk(earlier, (index || boxCount(earlier)) - 1);
  const share = (frame - previous.frame) / (next.frame - previous.frame);
  return {
    ...previous,
    ...mix(previous, next, share),
    frame,
    source: "interpolated",
    score: null,
    leaves: false,
  };
}

/** The last frame before this one that has a box. */
export function frameBefore(path: Path, frame: number): number | null {
  const span = path.spans[firstIndex(path.spans, ({ first }) => first >= frame) - 1];
  return span ? Math.min(span.last, frame - 1) : null;
}

/** The first frame from this one on that has a box. */
export function frameFrom(path: Path, frame: number): number | null {
  const span = path.spans[firstIndex(path.spans, ({ last }) => last >= frame)];
  return span ? Math.max(span.first, frame) : null;
}

export function boxBefore(path: Path, frame: number, read: ReadChunk): TrackBox | null {
  return boxAt(path, frameBefore(path, frame) ?? 0, read);
}

export function boxFrom(path: Path, frame: number, read: ReadChunk): TrackBox | null {
  return boxAt(path, frameFrom(path, frame) ?? 0, read);
}
