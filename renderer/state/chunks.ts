import { LRUCache } from "lru-cache";
import { boxAt, chunksAt } from "../../shared/project/box-at.ts";
import { chunkFromBytes, type Chunk, type TrackBox } from "../../shared/project/chunk.ts";
import type { ChunkRef, Key, Track } from "../../shared/project/records.ts";
import { engine } from "../engine.ts";

const CACHE_BYTES = 48 * 2 ** 20;

const newCache = () =>
  new LRUCache<Key, Chunk>({ maxSize: CACHE_BYTES, sizeCalculation: (chunk) => chunk.byteLength });
let cache = newCache();
let loading = new Map<Key, Promise<void>>();

/** Keys mean something else in the next project. Answers still on their way go to the old cache. */
export function forgetChunks(): void {
  cache = newCache();
  loading = new Map();
}

/** Only for chunks that `hasChunks` has just confirmed. */
export const readChunk = (key: Key): Chunk => cache.get(key)!;

export const hasChunks = (refs: readonly ChunkRef[]): boolean => refs.every(({ key }) => cache.has(key));

/** A provisional chunk may be gone by the time it is asked for, so check `hasChunks` afterwards. */
export async function loadChunks(refs: readonly ChunkRef[]): Promise<void> {
  const [into, pending] = [cache, loading];
  const keys = [...new Set(refs.map(({ key }) => key))].filter((key) => !into.has(key) && !pending.has(key));
  if (keys.length > 0) {
    const request = engine
      .readChunks({ keys })
      .then((chunks) =>
        chunks.forEach((bytes, index) => bytes && into.set(keys[index]!, chunkFromBytes(bytes))),
      )
      .finally(() => keys.forEach((key) => pending.delete(key)));
    for (const key of keys) pending.set(key, request);
  }
  await Promise.all(refs.flatMap(({ key }) => pending.get(key) ?? []));
}

export async function fetchBox(track: Track, frame: number): Promise<TrackBox | null> {
  const refs = chunksAt(track, frame);
  await loadChunks(refs);
  return hasChunks(refs) ? boxAt(track, frame, readChunk) : null;
}
