import type { LinkedTrack } from "../../detection.ts";
import type { Row } from "../../formats/row.ts";
import { boxAt } from "../../project/box-at.ts";
import type { Chunk } from "../../project/chunk.ts";
import { exportRows } from "../../project/export-rows.ts";
import { RecordSet } from "../../project/record-set.ts";
import type { Video } from "../../project/records.ts";
import { applyEdit } from "../apply-edit.ts";
import { applyRun } from "../by-model/apply-run.ts";
import { Draft, type Patch } from "../draft.ts";
import { editSchema, type Edit, type Question } from "../edit.ts";
import { importRows } from "../import-rows.ts";

export const VIDEO = 1;

export const at = (x: number, y = 10) => ({ x, y, width: 20, height: 40 });

export const frames = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** An object that a model found, at `place(frame)` in each of these frames. */
export const found = (
  first: number,
  last: number,
  place: (frame: number) => ReturnType<typeof at>,
  label = "person",
): LinkedTrack => ({
  label,
  boxes: frames(first, last).map((frame) => ({ ...place(frame), frame, score: 0.9, bridged: false })),
});

export const row = (frame: number, id: number, fields: Partial<Row> = {}): Row => ({
  ...at(id * 50),
  ...{ frame, id, score: null, label: null, motClass: 1, visibility: 1, ignore: false },
  ...fields,
});

/** A project with one video at 20 frames a second, and no disk. */
export class MemoryProject extends RecordSet {
  private lastKey = VIDEO;
  private readonly chunks = new Map<number, Chunk>();
  readonly video: Video;
  lastPatch!: Patch;

  constructor(length = 100, facts: Partial<Video> = {}) {
    super();
    const files = { path: null, folder: false, fingerprint: null, counted: true, warning: null };
    this.video = {
      key: VIDEO,
      name: "lobby",
      width: 640,
      height: 480,
      frames: length,
      fps: 20,
      pixelAspect: 1,
      ...files,
      ...facts,
    };
    this.apply([{ kind: "video", key: VIDEO, before: null, after: this.video }]);
  }

  read = (key: number) => this.chunks.get(key)!;
  newKey = () => ++this.lastKey;

  commit(patch: Patch) {
    for (const [key, chunk] of patch.chunks) this.chunks.set(key, chunk);
    this.apply((this.lastPatch = patch).changes);
  }

  /** Returns the question, if the edit asks one. */
  edit(edit: Edit): Question | undefined {
    const result = applyEdit(this, editSchema.parse(edit), "tester");
    if ("question" in result) return result;
    this.commit(result.patch);
    return undefined;
  }

  run(tracks: LinkedTrack[], range = { first: 1, last: this.video.frames }, classes: string[] = []) {
    const draft = new Draft(this);
    applyRun(draft, { video: VIDEO, ...range, model: "test", preset: "balanced", classes }, tracks);
    this.commit(draft.patch());
    return this;
  }

  import(rows: Row[], existing?: "renumber" | "replace") {
    const draft = new Draft(this);
    const result = importRows(draft, rows, { video: VIDEO, source: "imported", existing });
    this.commit(draft.patch());
    return result;
  }

  /** Draws a track through these keyframes, given as frame to x, and returns its key. */
  draw(keyframes: Record<number, number>): number {
    const [[frame, x], ...rest] = Object.entries(keyframes);
    this.edit({ type: "draw", video: VIDEO, label: null, frame: +frame, box: at(x) });
    const { key } = this.all("track").at(-1)!;
    for (const [frame, x] of rest) this.edit({ type: "setBox", track: key, frame: +frame, box: at(x) });
    return key;
  }

  track = (id: number) => this.all("track").find((track) => track.id === id)!;
  key = (id: number) => this.track(id).key;
  box = (id: number, frame: number) => boxAt(this.track(id), frame, this.read);
  rows = () => [...exportRows(this, this.all("video")[0]!, true)].flatMap(({ rows }) => rows);

  /** Each track as "ID:first-last,first-last". */
  spans = () =>
    this.all("track")
      .sort((a, b) => a.id - b.id)
      .map(({ id, spans }) => `${id}:${spans.map(({ first, last }) => `${first}-${last}`).join()}`);
}
