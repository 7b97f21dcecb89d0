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
  private readonly written = new Map<Key, { kind: Kind; record: Records[Kind] | null }>();
  private readonly chunks = new Map<Key, Chunk>();

  constructor(private readonly base: ProjectState) {}

  readonly read = (key: Key): Chunk => this.chunks.get(key) ?? this.base.read(key);

  newKey(): Key {
    return this.base.newKey();
  }

  get<K extends Kind>(kind: K, key: Key): Records[K] | undefined {
    const entry = this.written.get(key);
    if (!entry) return this.base.get(kind, key);
    return entry.kind === kind ? ((entry.record as Records[K] | null) ?? undefined) : undefined;
  }

  need<K extends Kind>(kind: K, key: Key): Records[K] {
    const record = this.get(kind, key);
    if (!record) throw new UserError(`That ${kind} no longer exists.`);
    return record;
  }

  all<K extends Kind>(kind: K): Records[K][] {
    const records = this.base.all(kind).filter(({ key }) => !this.written.has(key));
    for (const entry of this.written.values())
      if (entry.kind === kind && entry.record) records.push(entry.record as Records[K]);
    return records;
  }

  put<K extends Kind>(kind: K, record: Records[K]): Records[K] {
    this.written.set(record.key, { kind, record });
    return record;
  }

  remove(kind: Kind, key: Key): void {
    this.written.set(key, { kind, record: null });
  }

  /** Forgets what was written for a record, so that the base shows through again. */
  revert(key: Key): void {
    this.written.delete(key);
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
    const patch: Patch = { changes: [], chunks: new Map() };
    for (const [key, { kind, record }] of this.written) {
      const change = { kind, key, before: saved.get(kind, key) ?? null, after: record } as Change;
      // Removing what only a lower draft has is still a change: that draft has to hear of it.
      if (change.after && change.before === change.after) continue;
      patch.changes.push(change);
      if (change.kind !== "track" || !change.after) continue;
      if (!saved.get("label", change.after.label)) this.put("label", this.need("label", change.after.label));
      for (const ref of change.after.chunks) {
        const chunk = this.unsavedChunk(ref.key);
        if (chunk) patch.chunks.set(ref.key, chunk);
      }
    }
    return patch;
  }
}
