import type { History, Step } from "../../shared/contract.ts";
import type { Patch } from "../../shared/edits/draft.ts";
import type { Change, Key } from "../../shared/project/records.ts";
import { jsonOf, select, textOf, type Sql } from "./database.ts";

/** The undo history. Steps are numbered from 1, and those past the last one made can be redone. */
export class StepTable {
  constructor(private readonly sql: Sql) {}

  around(lastStep: number): History {
    const [undo, redo] = [lastStep, lastStep + 1].map(
      (number) =>
        select<{ title: ArrayBuffer; long: number }>(
          this.sql,
          "SELECT CAST(title AS BLOB) AS title, long FROM steps WHERE number = ?",
          number,
        )[0],
    );
    return {
      undo: undo ? { title: textOf(undo.title), long: undo.long === 1 } : null,
      redo: redo ? { title: textOf(redo.title) } : null,
    };
  }

  hasAnyIn(video: Key): boolean {
    return select(this.sql, "SELECT number FROM steps WHERE video = ? LIMIT 1", video).length > 0;
  }

  find(number: number): { step: Step; changes: Change[] } | undefined {
    const [row] = select<Omit<Step, "title"> & { title: ArrayBuffer; changes: ArrayBuffer }>(
      this.sql,
      "SELECT CAST(title AS BLOB) AS title, video, frame, CAST(changes AS BLOB) AS changes FROM steps WHERE number = ?",
      number,
    );
    if (!row) return undefined;
    const { title, video, frame, changes } = row;
    return { step: { title: textOf(title), video, frame }, changes: jsonOf(changes) as Change[] };
  }

  /** Ends the steps that could be redone, and with them the chunks that only they refer to. */
  add(
    number: number,
    { title, video, frame }: Step,
    { changes, chunks }: Patch,
    author: string,
    long: boolean,
  ): void {
    this.sql.exec(
      `DELETE FROM chunks WHERE key IN (SELECT value FROM steps, json_each(steps.chunks) WHERE number >= ${number});
       DELETE FROM steps WHERE number >= ${number}`,
    );
    const [keys, made] = [[...chunks.keys()], changes].map((list) => JSON.stringify(list));
    this.sql
      .prepare("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .run([number, title, author, Date.now(), +long, video, frame, keys, made]);
  }
}
