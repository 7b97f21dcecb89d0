import type { Key } from "./records.ts";

/** Records of one kind, by key and by video, so that a project of thousands of videos works on one as if alone. */
export class RecordTable<Record extends { key: Key; video?: Key }> {
  private readonly byKey = new Map<Key, Record>();
  private readonly byVideo = new Map<Key, Map<Key, Record>>();

  get(key: Key): Record | undefined {
    return this.byKey.get(key);
  }

  all(): Record[] {
    return [...this.byKey.values()];
  }

  ofVideo(video: Key): Record[] {
    return [...(this.byVideo.get(video)?.values() ?? [])];
  }

  /** Null removes the record. */
  set(key: Key, record: Record | null): void {
    const old = this.byKey.get(key);
    if (old?.video !== undefined && old.video !== record?.video) this.byVideo.get(old.video)!.delete(key);
    if (!record) return void this.byKey.delete(key);
    this.byKey.set(key, record);
    if (record.video === undefined) return;
    if (!this.byVideo.get(record.video)?.set(key, record))
      this.byVideo.set(record.video, new Map([[key, record]]));
  }
}
