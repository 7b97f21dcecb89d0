import Database from "libsql";
import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { DetectedFrame } from "../../shared/detection.ts";

/** About ten hours of a busy street. */
const MAX_BYTES = 1e9;

const SCHEMA = `
  PRAGMA busy_timeout = 200;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, used INTEGER);
  CREATE TABLE IF NOT EXISTS frames (run INTEGER, frame INTEGER, json TEXT, PRIMARY KEY (run, frame));`;

export interface DetectionCache {
  get(frame: number): DetectedFrame | undefined;
  put(detected: DetectedFrame): void;
  close(): void;
}

/**
 * What one detector found in one video. It never fails: a cache that cannot be used only costs time.
 * When the file is full, the runs that were used longest ago make room.
 */
export function openDetectionCache(path: string, key: string, maxBytes = MAX_BYTES): DetectionCache {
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
    get: (frame) => attempt(() => cache?.get(frame)),
    put: (detected) => attempt(() => cache?.put(detected)),
    close: () => attempt(() => cache?.close()),
  };
}

function openStrictly(path: string, key: string, maxBytes: number): DetectionCache {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  try {
    database.exec(SCHEMA);
  } catch (error) {
    database.close();
    throw error;
  }
  const query = (sql: string) => {
    const statement = database.prepare(sql).raw();
    return <T>(...values: unknown[]) => (statement.all(values) as T[][])[0]?.[0];
  };
  database
    .prepare(
      "INSERT INTO runs (key, used) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET used = excluded.used",
    )
    .run(key, Date.now());
  const run = query("SELECT id FROM runs WHERE key = ?")<number>(key);
  const read = query("SELECT json FROM frames WHERE run = ? AND frame = ?");
  const write = database.prepare("INSERT OR REPLACE INTO frames VALUES (?, ?, ?)");
  const bytes = query(
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
  );
  const oldest = query("SELECT id FROM runs WHERE id != ? ORDER BY used, id LIMIT 1");
  return {
    get(frame) {
      const json = read<string>(run, frame);
      return json === undefined ? undefined : (JSON.parse(json) as DetectedFrame);
    },
    put(detected) {
      while (bytes<number>()! > maxBytes) {
        const stale = oldest<number>(run);
        if (stale === undefined) return;
        database.exec(`DELETE FROM frames WHERE run = ${stale}; DELETE FROM runs WHERE id = ${stale}`);
      }
      write.run(run, detected.frame, JSON.stringify(detected));
    },
    close: () => void database.close(),
  };
}
