import Database from "libsql";
import { UserError } from "../../shared/user-error.ts";
import { APPLICATION_ID } from "./header.ts";

export type Sql = Database.Database;

const BUSY_MILLISECONDS = 5000;

/** The Nth entry brings a file from version N − 1 to N. Entries are only ever added. */
const MIGRATIONS = [
  `CREATE TABLE records (key INTEGER PRIMARY KEY, kind TEXT NOT NULL, data TEXT NOT NULL) STRICT;
   CREATE TABLE chunks (key INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;
   CREATE TABLE staged_chunks (key INTEGER PRIMARY KEY) STRICT;
   CREATE TABLE steps (
     number INTEGER PRIMARY KEY, title TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL,
     long INTEGER NOT NULL, video INTEGER, frame INTEGER, chunks TEXT NOT NULL, changes TEXT NOT NULL
   ) STRICT;
   CREATE TABLE state (last_key INTEGER NOT NULL, last_step INTEGER NOT NULL, view TEXT NOT NULL) STRICT;
   INSERT INTO state VALUES (0, 0, '{}');
   PRAGMA application_id = ${APPLICATION_ID};`,
];

/** A file that cannot be read as a project. The message is what follows its path in a sentence. */
export class Unsound extends Error {}

const NOT_A_PROJECT = "is not a Trackbench project.";
const DAMAGED = "is damaged or cut off.";

/** What an error says is wrong with the file itself, if anything. */
export function damageIn(error: unknown): string | undefined {
  if (error instanceof Unsound) return error.message;
  const { code = "" } = error as { code?: string };
  if (code === "SQLITE_NOTADB") return NOT_A_PROJECT;
  // Our queries are fixed, so they fail only where a table's definition or a record's JSON is not what we wrote.
  const isDamage = /^(SQLITE_CORRUPT|SQLITE_ERROR|ERR_ENCODING)/.test(code) || error instanceof SyntaxError;
  return isDamage ? DAMAGED : undefined;
}

/** Always reads to the end: a statement left midway would hold its lock on the file. */
export const select = <Row>(sql: Sql, query: string, ...values: unknown[]): Row[] =>
  sql.prepare(query).all(values) as Row[];

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Text is selected with CAST(… AS BLOB), since the library aborts the process on a byte that is not UTF-8. */
export const textOf = (bytes: ArrayBuffer): string => utf8.decode(bytes);

export const jsonOf = (bytes: ArrayBuffer): unknown => JSON.parse(textOf(bytes));

export const pragma = (sql: Sql, name: string): number =>
  select<Record<string, number>>(sql, `PRAGMA ${name}`)[0]![name]!;

/** The library's own wrapper hides a full disk behind the failure of its second rollback. */
export function transaction(sql: Sql, write: () => void): void {
  sql.exec("BEGIN IMMEDIATE");
  try {
    write();
    sql.exec("COMMIT");
  } catch (error) {
    if (sql.inTransaction) sql.exec("ROLLBACK");
    throw error;
  }
}

/**
 * Keeps SQLite's rollback journal, and not its write-ahead log, so that between edits the project is one
 * complete file that can be copied, synced or kept on a network drive.
 */
export function openDatabase(path: string, create: boolean): Sql {
  const sql = new Database(path);
  try {
    sql.exec(
      `PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL`,
    );
    // Not the file's size: a crash while it was being made leaves pages that SQLite has only now taken back.
    if (pragma(sql, "page_count") === 0) {
      if (!create) throw new Unsound("is empty, so it is not a project.");
    } else if (pragma(sql, "application_id") !== APPLICATION_ID) throw new Unsound(NOT_A_PROJECT);
    const version = pragma(sql, "user_version");
    if (version > MIGRATIONS.length)
      throw new UserError(`${path} was saved by a newer Trackbench. Update Trackbench to open it.`);
    if (select(sql, "SELECT 1 FROM pragma_quick_check WHERE quick_check <> 'ok' LIMIT 1").length > 0)
      throw new Unsound(DAMAGED);
    if (version < MIGRATIONS.length)
      transaction(sql, () =>
        sql.exec(`${MIGRATIONS.slice(version).join("")} PRAGMA user_version = ${MIGRATIONS.length}`),
      );
    return sql;
  } catch (error) {
    sql.close();
    throw error;
  }
}
