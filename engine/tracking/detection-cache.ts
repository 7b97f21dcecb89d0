import Database from "libsql";
import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { DetectedFrame } from "../../shared/detection.ts";

/** Several hours of a busy street. */
const MAX_BYTES = 1e9;

const SCHEMA = `
  PRAGMA busy_timeout = 200;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, used INTEGER);
  CREATE TABLE IF NOT EXISTS frames (run INTEGER, frame INTEGER, since INTEGER, json TEXT, PRIMARY KEY (run, frame, since));`;

/** As bytes, an embedding takes a quarter of the room that it does as numbers. */
const writeEmbedding = (_key: string, value: unknown) =>
  value instanceof Float32Array ? Buffer.from(value.slice().buffer).toString("base64") : value;

const readEmbedding = (key: string, value: unknown) =>
  key === "embedding"
    ? new Float32Array(new Uint8Array(Buffer.from(value as string, "base64")).buffer)
    : value;

/** `since` is the frame looked at before, from which the camera's shift was measured, or 0. */
export interface DetectionCache {
  get(frame: number, since: number): DetectedFrame | undefined;
  put(detected: DetectedFrame, since: number): void;
  close(): void;
}

/**
 * What one detector found in one video. It never fails: a cache that cannot be used only costs time.
 * `key` is asked each time, since a detector that falls back to the CPU changes its own.
 */
export function openDetectionCache(path: string, key: () => string, maxBytes = MAX_BYTES): DetectionCache {
  function attempt<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (/^SQLITE_(CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? ""))
        for (const suffix of ["", "-wal", "-shm"]) attempt(() => rmSync(path + suffix, { force: true }));
      return undefined;
    }
  }
  const open = () => openStrictly(path, key, maxBytes);
  const cache = attempt(open) ?? attempt(open);
  return {
    get: (frame, since) => attempt(() => cache?.get(frame, since)),
    put: (detected, since) => attempt(() => cache?.put(detected, since)),
    close: () => attempt(() => cache?.close()),
  };
}

function openStrictly(path: string, key: () => string, maxBytes: number): DetectionCache {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  try {
    database.exec(SCHEMA);
  } catch (error) {
    database.close();
    throw error;
  }
  function query<T>(sql: string) {
    const statement = database.prepare(sql).raw();
    return (...values: unknown[]) => (statement.all(values) as T[][])[0]?.[0];
  }
  const use = query<number>(
    "INSERT INTO runs (key, used) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET used = excluded.used RETURNING id",
  );
  const read = query<string>("SELECT json FROM frames WHERE run = ? AND frame = ? AND since = ?");
  const write = database.prepare("INSERT OR REPLACE INTO frames VALUES (?, ?, ?, ?)");
  const bytes = query<number>(
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
  );
  const longestUnused = query<number>("SELECT id FROM runs WHERE id != ? ORDER BY used, id LIMIT 1");

  const runs = new Map<string, number | undefined>();
  function run(): number | undefined {
    if (!runs.has(key())) runs.set(key(), use(key(), Date.now()));
    return runs.get(key());
  }

  return {
    get(frame, since) {
      const json = read(run(), frame, since);
      return json === undefined ? undefined : (JSON.parse(json, readEmbedding) as DetectedFrame);
    },
    put(detected, since) {
      // Another process may have dropped this run, and nothing would ever drop frames that have none.
      runs.delete(key());
      while (bytes()! > maxBytes) {
        const stale = longestUnused(run());
        if (stale === undefined) return;
        database.exec(`DELETE FROM frames WHERE run = ${stale}; DELETE FROM runs WHERE id = ${stale}`);
      }
      write.run(run(), detected.frame, since, JSON.stringify(detected, writeEmbedding));
    },
    close: () => void database.close(),
  };
}
