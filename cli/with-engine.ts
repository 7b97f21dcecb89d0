import type { Engine } from "../engine/engine.ts";
import { forkHost } from "./fork-host.ts";
import { showProgress } from "./progress.ts";

/** Runs `work` with an engine whose jobs show their progress, and closes it whatever happens. */
export async function withEngine<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
  const { createEngine } = await import("../engine/engine.ts");
  const engine = createEngine(forkHost, { folder: process.cwd() });
  engine.subscribe((event) => {
    if (event.type === "job") showProgress(event.job);
  });
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}
