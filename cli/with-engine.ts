import type { WorkerName } from "../engine/workers/host.ts";
import type { EngineCalls } from "../shared/contract.ts";
import { forkHost } from "./fork-host.ts";
import { interruptSignal } from "./terminal/interrupt.ts";
import { showProgress } from "./terminal/progress.ts";

export type Work<T> = (engine: EngineCalls, interrupted: AbortSignal) => Promise<T>;

/** Lends `work` an engine whose jobs show their progress and stop at Ctrl+C, and closes it whatever happens. */
export async function withEngine<T>(work: Work<T>, expectedWorkers: WorkerName[] = []): Promise<T> {
  const host = forkHost(expectedWorkers);
  const { createEngine } = await import("../engine/engine.ts");
  const engine = createEngine(host);
  engine.subscribe((event) => {
    if (event.type === "job") showProgress(event.job);
  });
  const interrupted = interruptSignal();
  interrupted.addEventListener("abort", () => void engine.calls.cancelJob().catch(() => undefined));
  try {
    return await work(engine.calls, interrupted);
  } finally {
    await engine.close();
  }
}
