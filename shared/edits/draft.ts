import { CHUNK_BOXES, describeChunk, packChunk, type Chunk, type TrackBox } from "../project/chunk.ts";
import { RecordSet, type ProjectState, type RecordReader } from "../project/record-set.ts";
import type { Change, ChunkRef, Key, Kind, Records, VideoKind } from "../project/records.ts";
import { UserError } from "../user-error.ts";

/** What an edit does to a project. `invert(changes)` takes it back; chunks are only ever added. */
export interface Patch {
  changes: Change[];
  chunks: Map<Key, Chunk>;
}

/** A project with changes laid over it. Edits write here, so the project itself is never touched. */
export class Draft implements ProjectState {
  /** The records that were put or removed. `own` holds those that were put. */
  private readonly written = new Map<Key, Kind>();
  private readonly own = new RecordSet();
  private readonly chunks = new Map<Key, Chunk>();

  constructor(private readonly base: ProjectState) {}

  readonly read = (key: Key): Chunk => this.chunks.get(key) ?? this.base.read(key);

  newKey(): Key {
    return this.base.newKey();
  }

  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined {
    return (this.written.has(key) ? this.own : this.base).get(kind, key);
  }

  need<K extends Kind>(kind: K, key: Key): Records[K] {
    const record = this.get(kind, key);
    if (!record) throw new UserError(`That ${kind} no longer exists.`);
    return record;
  }

  all<K extends Kind>(kind: K): Records[K][] {
    return this.overlaid((records) => records.all(kind));
  }

  ofVideo<K extends VideoKind>(kind: K, video: Key): Records[K][] {
    return this.overlaid((records) => records.ofVideo(kind, video));
  }

  put<K extends Kind>(kind: K, record: Records[K]): Records[K] {
    this.written.set(record.key, kind);
    this.own.set(kind, record.key, record);
    return record;
  }

  remove(kind: Kind, key: Key): void {
    this.written.set(key, kind);
    this.own.set(kind, key, null);
  }

  /** Forgets what was written for a record, so that the base shows through again. */
  revert({ kind, key }: Change): void {
    this.written.delete(key);
    this.own.set(kind, key, null);
  }

  /** Makes chunks of boxes that are in frame order and within one span. */
  store(boxes: readonly TrackBox[]): ChunkRef[] {
    const count = Math.ceil(boxes.length / CHUNK_BOXES);
    // Equal parts, so that adding one box to a full chunk does not leave a chunk of one.
    const cut = (index: number) => Math.round((index * boxes.length) / count);
    return Array.from({ length: count }, (_, index) => {
      const part = boxes.slice(cut(index), cut(index + 1));
      const key = this.newKey();
      this.chunks.set(key, packChunk(part));
      return describeChunk(key, part);
    });
  }

  /** A chunk that this draft or one beneath it made, and that is therefore not saved yet. */
  unsavedChunk(key: Key): Chunk | undefined {
    return this.chunks.get(key) ?? (this.base instanceof Draft ? this.base.unsavedChunk(key) : undefined);
  }

  /** What this draft wrote, as a change to the saved project. Lower drafts count only where it built on them. */
  patch(): Patch {
    let saved = this.base;
    while (saved instanceof Draft) saved = saved.base;
    const chunks = new Map<Key, Chunk>();
    for (const track of this.own.all("track")) {
      if (!saved.get("label", track.label)) this.put("label", this.need("label", track.label));
      for (const { key } of track.chunks) {
        const chunk = this.unsavedChunk(key);
        if (chunk) chunks.set(key, chunk);
      }
    }
    const changes = [...this.written].map(
      ([key, kind]) =>
        ({
          kind,
          key,
          before: saved.get(kind, key) ?? null,
          after: this.own.get(kind, key) ?? null,
        }) as Change,
    );
    // Removing what only a lower draft has is still a change: that draft has to hear of it.
    return { changes: changes.filter(({ before, after }) => !after || before !== after), chunks };
  }

  private overlaid<T extends { key: Key }>(select: (records: RecordReader) => T[]): T[] {
    return [...select(this.base).filter(({ key }) => !this.written.has(key)), ...select(this.own)];
  }
}
