import type { Channel } from "../../shared/rpc.ts";

export type WorkerName = "decoder" | "inference" | "follower" | "learner" | "colours";

/** What the desktop app, the server and the command line each lend the engine. */
export interface Host {
  /** Starts a process that calls `runWorker`. Closing the channel ends it. */
  startWorker(name: WorkerName): Channel;
}
