import type { Job } from "../shared/contract.ts";
import { UserError } from "../shared/user-error.ts";

const REPORT_MILLISECONDS = 100;

export interface JobControls {
  signal: AbortSignal;
  report: (news: Partial<Job>) => void;
}

/** Runs one long job at a time, with progress and cancel. */
export class Jobs {
  private running: { job: Job; controller: AbortController; done: Promise<unknown> } | null = null;

  constructor(private readonly onChange: (job: Job | null) => void) {}

  get current(): Job | null {
    return this.running?.job ?? null;
  }

  async run<T>(kind: Job["kind"], work: (controls: JobControls) => Promise<T>): Promise<T> {
    if (this.running)
      throw new UserError(`${this.running.job.title} is still running. Wait for it, or cancel it.`);
    const controller = new AbortController();
    const title = kind.replace(/^./, (letter) => letter.toUpperCase());
    const job: Job = { kind, title, device: null, stage: "Starting", done: 0, total: 0, unit: "frames" };
    let reported = 0;
    const report = (news: Partial<Job>) => {
      const isMilestone =
        (news.stage ?? job.stage) !== job.stage || news.device !== undefined || news.done === news.total;
      Object.assign(job, news);
      if (this.running?.job !== job || (!isMilestone && performance.now() - reported < REPORT_MILLISECONDS))
        return;
      reported = performance.now();
      this.onChange({ ...job });
    };
    const done = Promise.resolve()
      .then(() => work({ signal: controller.signal, report }))
      .finally(() => {
        this.running = null;
        this.onChange(null);
      });
    this.running = { job, controller, done };
    this.onChange({ ...job });
    return done.catch((error: unknown) => {
      throw (error as Error).name === "AbortError" ? new UserError(`${title} was cancelled.`) : error;
    });
  }

  /** Resolves once the job has saved what it had. */
  async cancel(): Promise<void> {
    this.running?.controller.abort();
    await this.running?.done.catch(() => undefined);
  }
}
