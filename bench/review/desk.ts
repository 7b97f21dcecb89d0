import type { Edit } from "../../shared/edits/edit.ts";
import type { MemoryProject } from "../../shared/edits/testing/memory-project.ts";
import { evaluate } from "../../shared/metrics/evaluate.ts";
import { exportRows } from "../../shared/project/export-rows.ts";
import { Oracle } from "./oracle.ts";
import type { Sequence } from "./sequences.ts";

export interface Point {
  actions: number;
  frames: number;
  IDF1: number;
  HOTA: number;
}

/** Scores are worked out in full after this much more work, and whenever the goal seems near. */
const POINT_EVERY = 1.3;
const NEAR = 0.002;

/** One annotator at one sequence: the project, the work done so far, and the scores along the way. */
export class Desk {
  readonly oracle: Oracle;
  readonly points: Point[] = [];
  actions = 0;
  frames = 0;

  /** `apply` must leave its change in `project`. */
  constructor(
    readonly sequence: Sequence,
    readonly goal: number,
    readonly project: MemoryProject,
    private readonly apply: (edit: Edit) => unknown = (edit) => project.edit(edit),
  ) {
    this.oracle = new Oracle(sequence);
    this.measure();
  }

  get isDone(): boolean {
    return this.points.at(-1)!.IDF1 >= this.goal;
  }

  async act(actions: number, ...edits: Edit[]): Promise<void> {
    for (const edit of edits) await this.apply(edit);
    this.actions += actions;
    const { oracle, project } = this;
    const guess = oracle.idf1(project.all("track").map((track) => oracle.tally(track, project.read)));
    if (guess > this.goal - NEAR || this.actions > POINT_EVERY * this.points.at(-1)!.actions) this.measure();
  }

  measure(): void {
    const { project, sequence } = this;
    const rows = [...exportRows(project, project.all("video")[0]!, false)].flatMap((frame) => frame.rows);
    const { IDF1, HOTA } = evaluate(sequence.truth, rows, sequence.benchmark);
    this.points.push({ actions: this.actions, frames: this.frames, IDF1, HOTA });
  }
}
