import { resolve } from "node:path";
import { createEngine } from "../engine/engine.ts";
import { forkHost } from "./fork-host.ts";
import { onInterrupt } from "./interrupt.ts";
import { note, print } from "./print.ts";
import { startServer } from "./server/start-server.ts";

/** Serves the workbench until the process is asked to stop. */
export async function serveWorkbench(
  path: string | undefined,
  port: number,
  onServing?: (url: string) => void,
) {
  const interrupted = new Promise<void>((stop) => onInterrupt(stop));
  const engine = createEngine(forkHost([], "window"), { folder: process.cwd() });
  try {
    // The port comes first, so that a busy one leaves no new project behind.
    const server = await startServer(engine, port);
    try {
      if (path !== undefined) await engine.calls.open({ path: resolve(path) });
      print(server.url);
      note("Open this address in a browser. Ctrl+C stops the server.");
      onServing?.(server.url);
      await interrupted;
    } finally {
      server.close();
    }
  } finally {
    await engine.close();
  }
}
