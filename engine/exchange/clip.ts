import type { ExportChoice } from "../../shared/calls/exchange.ts";
import { EXPORT_FORMATS } from "../../shared/exchange/export-formats.ts";
import { sample, type Sampling } from "../../shared/exchange/selection.ts";
import type { LabelledRow, OutSequence } from "../../shared/formats/annotations.ts";
import { exportRows } from "../../shared/project/export-rows.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import type { JobControls } from "../jobs.ts";

export interface ClipFrame {
  frame: number;
  /** Its number in the video. */
  source: number;
  rows: LabelledRow[];
}

/** The part of one video that is exported, as it was when the export began. Its boxes are gone through once. */
export class Clip {
  readonly sampling: Sampling;
  /** How many boxes have been given an estimated visibility so far. */
  estimated = 0;
  /** The video's own, where its frames are not evenly spaced and the format asks. */
  times: number[] | null = null;
  private readonly occupied;
  private readonly trackAttributes;

  constructor(
    project: ProjectState,
    readonly video: Video,
    choice: ExportChoice,
    private readonly job: JobControls,
  ) {
    this.sampling = sample(video, choice);
    if (this.sampling.frames === 0)
      throw new UserError(
        `Frame ${choice.range?.first} is past the end of ${video.name} (${video.frames} frames). Choose other frames, or leave that video out.`,
      );
    this.occupied = exportRows(project, video, EXPORT_FORMATS[choice.format].visibility, choice);
    const described = project.ofVideo("track", video.key).filter(({ attributes }) => attributes.length > 0);
    this.trackAttributes = new Map(described.map(({ id, attributes }) => [id, attributes]));
  }

  get sequence(): OutSequence {
    const { name, width, height } = this.video;
    const { frames, fps, sourceOf } = this.sampling;
    const timeOf = (frame: number) =>
      this.times?.[sourceOf(frame) - 1] ?? (sourceOf(frame) - 1) / this.video.fps;
    return {
      name,
      width,
      height,
      frames,
      fps,
      timeOf,
      rows: this.rows(),
      trackAttributes: this.trackAttributes,
    };
  }

  /** Every frame's number, and its number in the video. */
  *numbers(stage: string): Generator<Omit<ClipFrame, "rows">> {
    for (let frame = 1; frame <= this.sampling.frames; frame++) {
      this.report(stage, frame);
      yield { frame, source: this.sampling.sourceOf(frame) };
    }
  }

  /** Every frame, also those with no box. */
  *frames(stage: string): Generator<ClipFrame> {
    const occupied = this.occupied[Symbol.iterator]();
    let next = occupied.next();
    for (const { frame, source } of this.numbers(stage)) {
      const rows = !next.done && next.value.frame === frame ? next.value.rows : undefined;
      if (rows) next = occupied.next();
      yield { frame, source, rows: rows ?? [] };
    }
  }

  private *rows(): Generator<LabelledRow> {
    for (const { frame, rows, estimated } of this.occupied) {
      this.report("Writing", frame);
      this.estimated += estimated;
      yield* rows;
    }
  }

  private report(stage: string, done: number): void {
    this.job.signal.throwIfAborted();
    this.job.report({ stage: `${stage} ${this.video.name}`, done, total: this.sampling.frames });
  }
}
