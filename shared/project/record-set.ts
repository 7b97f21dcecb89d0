import type { Range } from "../range.ts";
import type { ReadChunk } from "./chunk.ts";
import { RecordTable } from "./record-table.ts";
import type { Change, FrameMarks, Key, Kind, Records, VideoKind } from "./records.ts";

export interface RecordReader {
  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined;
  all<K extends Kind>(kind: K): Records[K][];
  ofVideo<K extends VideoKind>(kind: K, video: Key): Records[K][];
}

/** All that an edit may know of a project. */
export interface ProjectState extends RecordReader {
  read: ReadChunk;
  newKey(): Key;
}

export const markedFrames = (records: RecordReader, video: Key, kind: FrameMarks["kind"]): Range[] =>
  records.ofVideo("marks", video).find((marks) => marks.kind === kind)?.ranges ?? [];

export const byKey = <T extends { key: Key }>(records: readonly T[]): Map<Key, T> =>
  new Map(records.map((record) => [record.key, record]));

/** A project's records in memory. The engine and the window each keep one, in step through the same changes. */
export class RecordSet implements RecordReader {
  private readonly tables = new Map<Kind, RecordTable<Records[Kind]>>();
  /** Rises with every change, so that long work can tell when it is out of date. */
  revision = 0;

  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined {
    return this.tableOf(kind).get(key);
  }

  all<K extends Kind>(kind: K): Records[K][] {
    return this.tableOf(kind).all();
  }

  ofVideo<K extends VideoKind>(kind: K, video: Key): Records[K][] {
    return this.tableOf(kind).ofVideo(video);
  }

  /** Null removes the record. */
  set<K extends Kind>(kind: K, key: Key, record: Records[K] | null): void {
    this.revision++;
    this.tableOf(kind).set(key, record);
  }

  apply(changes: readonly Change[]): void {
    for (const { kind, key, after } of changes) this.set(kind, key, after);
  }

  /** The changes that would make this set from nothing. */
  asChanges(): Change[] {
    return [...this.tables].flatMap(([kind, table]) =>
      table.all().map((after) => ({ kind, key: after.key, before: null, after }) as Change),
    );
  }

  private tableOf<K extends Kind>(kind: K): RecordTable<Records[K]> {
    if (!this.tables.has(kind)) this.tables.set(kind, new RecordTable());
    return this.tables.get(kind) as RecordTable<Records[K]>;
  }
}
