import type { Range } from "../range.ts";
import type { ReadChunk } from "./chunk.ts";
import type { Change, FrameMarks, Key, Kind, Records, VideoKind } from "./records.ts";

export interface RecordReader {
  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined;
  all<K extends Kind>(kind: K): Records[K][];
}

/** All that an edit may know of a project. */
export interface ProjectState extends RecordReader {
  read: ReadChunk;
  newKey(): Key;
}

export const ofVideo = <K extends VideoKind>(records: RecordReader, kind: K, video: Key): Records[K][] =>
  records.all(kind).filter((record) => record.video === video);

export const markedFrames = (records: RecordReader, video: Key, kind: FrameMarks["kind"]): Range[] =>
  ofVideo(records, "marks", video).find((marks) => marks.kind === kind)?.ranges ?? [];

export const byKey = <T extends { key: Key }>(records: readonly T[]): Map<Key, T> =>
  new Map(records.map((record) => [record.key, record]));

/** A project's records in memory. The engine and the window each keep one, in step through the same changes. */
export class RecordSet implements RecordReader {
  private readonly byKind = new Map<Kind, Map<Key, Records[Kind]>>();
  /** Rises with every change, so that long work can tell when it is out of date. */
  revision = 0;

  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined {
    return this.byKind.get(kind)?.get(key) as Records[K] | undefined;
  }

  all<K extends Kind>(kind: K): Records[K][] {
    return [...(this.byKind.get(kind)?.values() ?? [])] as Records[K][];
  }

  apply(changes: readonly Change[]): void {
    this.revision++;
    for (const { kind, key, after } of changes) {
      const records = this.byKind.get(kind) ?? new Map<Key, Records[Kind]>();
      this.byKind.set(kind, records);
      if (after) records.set(key, after);
      else records.delete(key);
    }
  }

  /** The changes that would make this set from nothing. */
  asChanges(): Change[] {
    return [...this.byKind].flatMap(([kind, records]) =>
      [...records].map(([key, after]) => ({ kind, key, before: null, after }) as Change),
    );
  }
}
