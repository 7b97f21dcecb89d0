import { CHUNK_BOXES, describeChunk, packChunk, type Chunk, type TrackBox } from "../project/chunk.ts";
import type { ProjectState } from "../project/record-set.ts";
import type { Change, ChunkRef, Key, Kind, Records } from "../project/records.ts";
import { UserError } from "../user-error.ts";

/** What an edit does to a project. `invert(changes)` takes it back; chunks are only ever added. */
export interface Patch {
  changes: Change[];
  chunks: Map<Key, Chunk>;
}

/** A project with changes laid over it. Edits write here, so the project itself is never touched. */
export class Draft implements ProjectState {
  private readonly written = new Map<Kind, Map<Key, Records[Kind] | null>>();
  private readonly chunks = new Map<Key, Chunk>();

  constructor(private readonly base: ProjectState) {}

  readonly read = (key: Key): Chunk => this.chunks.get(key) ?? this.base.read(key);

  newKey(): Key {
    return this.base.newKey();
  }

  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined {
    const own = this.writtenOf(kind);
    return own.has(key) ? (own.get(key) ?? undefined) : this.base.get(kind, key);
  }

  need<K extends Kind>(kind: K, key: Key): Records[K] {
    const record = this.get(kind, key);
    if (!record) throw new UserError(`That ${kind} no longer exists.`);
    return record;
  }

  all<K extends Kind>(kind: K): Records[K][] {
    const own = this.writtenOf(kind);
    return [...this.base.all(kind).filter(({ key }) => !own.has(key)), ...own.values()].filter(
      (record) => record !== null,
    );
  }

  put<K extends Kind>(kind: K, record: Records[K]): Records[K] {
    this.writtenOf(kind).set(record.key, record);
    return record;
  }

  remove(kind: Kind, key: Key): void {
    this.writtenOf(kind).set(key, null);
  }

  /** Forgets what was written for a record, so that the base shows through again. */
  revert({ kind, key }: Change): void {
    this.writtenOf(kind).delete(key);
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
    for (const track of this.writtenOf("track").values()) {
      if (track && !saved.get("label", track.label)) this.put("label", this.need("label", track.label));
      for (const { key } of track?.chunks ?? []) {
        const chunk = this.unsavedChunk(key);
        if (chunk) chunks.set(key, chunk);
      }
    }
    const changes = [...this.written].flatMap(([kind, records]) =>
      [...records].map(
        ([key, after]) => ({ kind, key, before: saved.get(kind, key) ?? null, after }) as Change,
      ),
    );
    // Removing what only a lower draft has is still a change: that draft has to hear of it.
    return { changes: changes.filter(({ before, after }) => !after || before !== after), chunks };
  }

  /** Null stands for a removed record. */
  private writtenOf<K extends Kind>(kind: K): Map<Key, Records[K] | null> {
    if (!this.written.has(kind)) this.written.set(kind, new Map());
    return this.written.get(kind) as Map<Key, Records[K] | null>;
  }
}
