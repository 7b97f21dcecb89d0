import { basename, extname } from "node:path";
import type { EngineEvent, Job, ProjectSnapshot, Step } from "../../shared/contract.ts";
import { applyEdit, frameOfEdit } from "../../shared/edits/apply-edit.ts";
import { Draft, type Patch } from "../../shared/edits/draft.ts";
import type { Edit, Outcome, Question } from "../../shared/edits/edit.ts";
import { chunkToBytes } from "../../shared/project/chunk.ts";
import type { Change, Key, Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import { backUp } from "../store/backups.ts";
import { currentAuthor, type ProjectFile } from "../store/project-file.ts";
import { JobLayer, type WriteJob } from "./job-layer.ts";

/** The view is written once it has been still this long, so that stepping and scrubbing write nothing. */
const VIEW_REST_MILLISECONDS = 1000;

/** The most work that a backup can lack. Edits wait while the file is copied. */
const BACKUP_MILLISECONDS = 120_000;

/** An open project: its edits, one after another, and the provisional layer of a running job. */
export class Session {
  private layer: JobLayer | null = null;
  private unsavedView: Record<string, unknown> | null = null;
  private viewTimer: NodeJS.Timeout | undefined;
  /** Set while there are changes that the backup lacks. */
  private backupTimer: NodeJS.Timeout | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly file: ProjectFile,
    private readonly emit: (event: EngineEvent) => void,
  ) {}

  snapshot(job: Job | null): ProjectSnapshot {
    const { path } = this.file;
    return {
      name: path === null ? "" : basename(path, extname(path)),
      path,
      records: this.file.asChanges(),
      history: this.file.history(),
      view: this.view,
      job,
      provisional: this.layer?.changes ?? [],
    };
  }

  get view(): Record<string, unknown> {
    return this.unsavedView ?? this.file.readView();
  }

  keepView(view: Record<string, unknown>): void {
    this.unsavedView = view;
    clearTimeout(this.viewTimer);
    this.viewTimer = setTimeout(() => void this.inTurn(() => this.writeView()), VIEW_REST_MILLISECONDS);
  }

  video(key: Key): Video {
    const video = this.file.get("video", key);
    if (!video) throw new UserError("That video is no longer in the project.");
    return video;
  }

  readChunk(key: Key): Uint8Array | null {
    const chunk = this.layer?.draft.unsavedChunk(key) ?? this.file.chunks.find(key);
    return chunk ? chunkToBytes(chunk) : null;
  }

  edit(edit: Edit): Promise<Outcome | Question> {
    return this.inTurn(async () => {
      // Removing a video or label concerns what is saved, whatever a job shows meanwhile.
      const result = applyEdit(
        (edit.type !== "remove" && this.layer?.draft) || this.file,
        edit,
        currentAuthor(),
      );
      if ("question" in result) return result;
      const { outcome, patch } = result;
      await this.commit(patch, {
        title: outcome.title,
        video: videoOf(patch.changes),
        frame: frameOfEdit(edit),
      });
      if (edit.type === "remove") this.layOver(this.layer?.write);
      else if (this.layer?.yieldTo(patch.changes)) this.announceLayer();
      return outcome;
    });
  }

  travel(direction: "undo" | "redo"): Promise<Step | null> {
    return this.inTurn(() => {
      const travelled = this.file.travel(direction);
      if (!travelled) return null;
      this.announce(travelled.changes);
      if (this.layer?.clashesWith(travelled.changes)) this.layOver(this.layer.write);
      return travelled.step;
    });
  }

  saveVideo(video: Video): Promise<void> {
    return this.inTurn(() => this.writeVideo(video.key, video));
  }

  forgetVideo(key: Key): Promise<void> {
    return this.inTurn(() => {
      if (!this.file.steps.hasAnyIn(key)) this.writeVideo(key, null);
    });
  }

  /** Shows a job's result so far; without one, ends the showing. */
  preview(write?: WriteJob<unknown>): Promise<void> {
    return this.inTurn(() => this.layOver(write));
  }

  /** Saves a job's result, on top of whatever was edited meanwhile, as one undo step. Undoing a `long` one asks first. */
  commitJob<T extends { title: string }>(
    { long, ...place }: Omit<Step, "title"> & { long: boolean },
    write: WriteJob<T>,
  ): Promise<T> {
    return this.inTurn(async () => {
      const draft = new Draft(this.file);
      const result = write(draft, this.layer?.preview);
      await this.commit(draft.patch(), { title: result.title, ...place }, long);
      this.layOver(undefined);
      return result;
    });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      this.writeView();
      await this.writeBackup();
      this.file.close();
    });
  }

  private async writeBackup(): Promise<void> {
    if (!this.backupTimer) return;
    clearTimeout(this.backupTimer);
    this.backupTimer = undefined;
    // The project itself is saved, so a full home folder is no reason to stop the work.
    await backUp(this.file.path!).catch(() => undefined);
  }

  private writeView(): void {
    clearTimeout(this.viewTimer);
    try {
      if (this.unsavedView) this.file.saveView(this.unsavedView);
      this.unsavedView = null;
    } catch {
      // Only the place is lost, and the next edit reports the cause.
    }
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async commit(patch: Patch, step: Step, long = false): Promise<void> {
    if (patch.changes.length === 0) return;
    await this.file.commit(patch, step, long);
    this.announce(patch.changes);
  }

  private writeVideo(key: Key, after: Video | null): void {
    const changes: Change[] = [{ kind: "video", key, before: this.file.get("video", key) ?? null, after }];
    this.file.writeOutsideHistory(changes);
    this.announce(changes);
  }

  private announce(changes: Change[]): void {
    const history = this.file.history();
    this.emit({ type: "changed", changes, history });
    if (this.file.path !== null && (history.undo ?? history.redo))
      this.backupTimer ??= setTimeout(
        () => void this.inTurn(() => this.writeBackup()),
        BACKUP_MILLISECONDS,
      ).unref();
  }

  private layOver(write: WriteJob<unknown> | undefined): void {
    if (!write && !this.layer) return;
    this.layer = write ? new JobLayer(this.file, write, this.layer) : null;
    this.announceLayer();
  }

  private announceLayer(): void {
    this.emit({ type: "provisional", changes: this.layer?.changes ?? [] });
  }
}

function videoOf(changes: Change[]): Key | null {
  for (const { before, after } of changes) {
    const record = after ?? before;
    if (record && "video" in record) return record.video;
  }
  return null;
}
