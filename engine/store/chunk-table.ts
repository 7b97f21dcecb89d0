import { LRUCache } from "lru-cache";
import { chunkFromBytes, chunkToBytes, type Chunk } from "../../shared/project/chunk.ts";
import type { Key } from "../../shared/project/records.ts";
import { select, type Sql } from "./database.ts";

const CACHE_BYTES = 32 * 2 ** 20;

/** The project's boxes. Chunks never change, so whatever is cached stays right. */
export class ChunkTable {
  private readonly cache = new LRUCache<Key, Chunk>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (chunk) => chunk.byteLength,
  });
  private readonly selectOne;

  constructor(private readonly sql: Sql) {
    this.selectOne = sql.prepare("SELECT data FROM chunks WHERE key = ?");
  }

  find(key: Key): Chunk | undefined {
    const cached = this.cache.get(key);
    if (cached) return cached;
    const [row] = this.selectOne.all([key]) as { data: ArrayBuffer }[];
    const chunk = row && chunkFromBytes(new Uint8Array(row.data));
    this.cache.set(key, chunk);
    return chunk;
  }

  insert(chunks: Iterable<[Key, Chunk]>): void {
    const statement = this.sql.prepare("INSERT INTO chunks VALUES (?, ?)");
    for (const [key, chunk] of chunks) statement.run([key, Buffer.from(chunkToBytes(chunk))]);
  }

  /** Writes chunks ahead of the step that will refer to them, noting them in case that step never comes. */
  stage(chunks: [Key, Chunk][]): void {
    this.insert(chunks);
    this.sql
      .prepare("INSERT INTO staged_chunks SELECT value FROM json_each(?)")
      .run([JSON.stringify(chunks.map(([key]) => key))]);
  }

  hasStaged(): boolean {
    return select(this.sql, "SELECT key FROM staged_chunks LIMIT 1").length > 0;
  }

  keepStaged(): void {
    this.sql.exec("DELETE FROM staged_chunks");
  }

  dropStaged(): void {
    this.sql.exec("DELETE FROM chunks WHERE key IN staged_chunks; DELETE FROM staged_chunks");
  }
}
