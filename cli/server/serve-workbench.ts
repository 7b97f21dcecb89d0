import { createEngine } from "../../engine/engine.ts";
import { Reach } from "../../engine/access/reach.ts";
import { forkHost } from "../fork-host.ts";
import { onInterrupt } from "../terminal/interrupt.ts";
import { note, print } from "../terminal/print.ts";
import { servedFolders } from "./served-folders.ts";
import { startServer } from "./start-server.ts";

export interface ServeOptions {
  port?: number;
  folder?: string[];
}

/** Serves the workbench until the process is asked to stop. */
export async function serveWorkbench(
  path: string | undefined,
  { port = 0, folder = [] }: ServeOptions,
  onServing?: (url: string) => void,
) {
  const interrupted = new Promise<void>((stop) => onInterrupt(stop));
  const { folders, opens } = await servedFolders(path, folder);
  const reach = new Reach(folders);
  const engine = createEngine(forkHost([], "window"), reach);
  try {
    // The port comes first, so that a busy one leaves no new project behind.
    const server = await startServer(engine, port);
    try {
      if (opens) {
        reach.add(opens);
        await engine.calls.open({ path: opens });
      }
      print(server.url);
      note(
        "Open this address in a browser. Ctrl+C stops the server.",
        `It reaches only ${folders.join(" and ")}. "trackbench serve --folder DIR" serves another.`,
      );
      onServing?.(server.url);
      await interrupted;
    } finally {
      server.close();
    }
  } finally {
    await engine.close();
  }
}
