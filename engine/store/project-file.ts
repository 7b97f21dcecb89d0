import { rmSync, statSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { History, Step } from "../../shared/contract.ts";
import type { Patch } from "../../shared/edits/draft.ts";
import type { Chunk } from "../../shared/project/chunk.ts";
import { RecordSet, type ProjectState } from "../../shared/project/record-set.ts";
import { invert, type Change, type Key } from "../../shared/project/records.ts";
import { describeError, SAVE_FAILED, UserError } from "../../shared/user-error.ts";
import { hasBackup, withBackupOffer } from "./backups.ts";
import { ChunkTable } from "./chunk-table.ts";
import { damageIn, jsonOf, openDatabase, pragma, select, textOf, transaction, type Sql } from "./database.ts";
import { StepTable } from "./step-table.ts";
import { lockForWriting } from "./writer-lock.ts";

/** Chunks written between two turns of the event loop, about 8 MB. More is quicker, and holds up pictures longer. */
const BATCH_CHUNKS = 500;

export function currentAuthor(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return "";
  }
}

/** A project on disk and its records in memory. Memory changes only after the disk has. */
export class ProjectFile extends RecordSet implements ProjectState {
  readonly chunks: ChunkTable;
  readonly steps: StepTable;
  private lastKey: number;
  private lastStep: number;
  private readonly dataVersion: number;
  private unlock: (() => void) | null = null;

  /** A null path gives a project in memory. */
  static open(path: string | null, create: boolean): ProjectFile {
    if (path === null) return new ProjectFile(null, openDatabase(":memory:", true));
    const stats = statSync(path, { throwIfNoEntry: !create });
    if (stats?.isDirectory()) throw new UserError(`${path} is a folder, not a project.`);
    // An empty file that has a backup was once a project, which a new one must not hide.
    const isNew = create && !(stats && hasBackup(path));
    if (!stats) writeFileSync(path, "", { flag: "wx" });
    let sql: Sql | undefined;
    try {
      return new ProjectFile(path, (sql = openDatabase(path, isNew)));
    } catch (error) {
      sql?.close();
      if (!stats) rmSync(path, { force: true });
      const damage = stats && damageIn(error);
      throw damage ? withBackupOffer(path, damage) : error;
    }
  }

  private constructor(
    readonly path: string | null,
    private readonly sql: Sql,
  ) {
    super();
    this.chunks = new ChunkTable(sql);
    this.steps = new StepTable(sql);
    this.dataVersion = pragma(sql, "data_version");
    const [state] = select<{ last_key: number; last_step: number }>(
      sql,
      "SELECT last_key, last_step FROM state",
    );
    this.lastKey = state!.last_key;
    this.lastStep = state!.last_step;
    const rows = select<{ key: Key; kind: ArrayBuffer; data: ArrayBuffer }>(
      sql,
      "SELECT key, CAST(kind AS BLOB) AS kind, CAST(data AS BLOB) AS data FROM records",
    );
    this.apply(
      rows.map(
        ({ key, kind, data }) => ({ kind: textOf(kind), key, before: null, after: jsonOf(data) }) as Change,
      ),
    );
    // Now, while damage in them can still be answered with the backup.
    this.history();
    this.readView();
  }

  readonly read = (key: Key): Chunk => {
    const chunk = this.chunks.find(key);
    if (!chunk) throw withBackupOffer(this.path!, "is damaged: some of its boxes are missing.");
    return chunk;
  };

  newKey(): Key {
    return ++this.lastKey;
  }

  /** Reading needs no lock. Writing takes it, but long work should take it first. */
  lock(): void {
    if (this.path === null) return;
    const { path } = this;
    this.saving(() => (this.unlock ??= lockForWriting(path)));
  }

  history(): History {
    return this.steps.around(this.lastStep);
  }

  /** Writes a patch and its undo record together. Calls must not overlap. */
  async commit(patch: Patch, step: Step, long = false): Promise<void> {
    const pending = [...patch.chunks];
    // Left by a crash or a full disk, and perhaps under keys that have been given out again.
    if (this.chunks.hasStaged()) this.write(() => this.chunks.dropStaged());
    while (pending.length > BATCH_CHUNKS) {
      this.write(() => this.chunks.stage(pending.splice(0, BATCH_CHUNKS)));
      await setImmediate();
    }
    this.writeChanges(patch.changes, this.lastStep + 1, () => {
      this.steps.add(this.lastStep + 1, step, patch, currentAuthor(), long);
      this.chunks.insert(pending);
      this.chunks.keepStaged();
    });
  }

  /** For facts about files, such as where a video is, which Undo should not take back. */
  writeOutsideHistory(changes: Change[]): void {
    this.writeChanges(changes, this.lastStep);
  }

  /** Undoes or redoes one step; null where there is none. */
  travel(direction: "undo" | "redo"): { step: Step; changes: Change[] } | null {
    const number = direction === "undo" ? this.lastStep : this.lastStep + 1;
    let made;
    try {
      made = this.steps.find(number);
    } catch (error) {
      if (!damageIn(error)) throw error;
      throw new UserError(`The undo history of ${this.path} is damaged here. Its tracks are not affected.`);
    }
    if (!made) return null;
    const changes = direction === "undo" ? invert(made.changes) : made.changes;
    this.writeChanges(changes, direction === "undo" ? number - 1 : number);
    return { step: made.step, changes };
  }

  readView(): Record<string, unknown> {
    const [state] = select<{ view: ArrayBuffer }>(this.sql, "SELECT CAST(view AS BLOB) AS view FROM state");
    return jsonOf(state!.view) as Record<string, unknown>;
  }

  saveView(view: Record<string, unknown>): void {
    this.write(() => this.sql.prepare("UPDATE state SET view = ?").run([JSON.stringify(view)]));
  }

  copyTo(path: string): void {
    this.sql.prepare("VACUUM INTO ?").run([path]);
  }

  close(): void {
    this.sql.close();
    this.unlock?.();
  }

  private writeChanges(changes: Change[], lastStep: number, alsoWrite?: () => void): void {
    this.write(() => {
      alsoWrite?.();
      const put = this.sql.prepare("INSERT OR REPLACE INTO records VALUES (?, ?, ?)");
      const remove = this.sql.prepare("DELETE FROM records WHERE key = ?");
      for (const { kind, key, after } of changes) {
        if (after) put.run([key, kind, JSON.stringify(after)]);
        else remove.run([key]);
      }
      this.sql.prepare("UPDATE state SET last_key = ?, last_step = ?").run([this.lastKey, lastStep]);
    });
    this.lastStep = lastStep;
    this.apply(changes);
  }

  private write(statements: () => void): void {
    this.lock();
    this.saving(() =>
      transaction(this.sql, () => {
        if (pragma(this.sql, "data_version") !== this.dataVersion)
          throw new UserError(`${this.path} was changed by another window or command. Open it again.`);
        statements();
      }),
    );
  }

  private saving(attempt: () => void): void {
    try {
      attempt();
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(`${SAVE_FAILED} ${this.path}. ${describeError(error)}`, { cause: error });
    }
  }
}
