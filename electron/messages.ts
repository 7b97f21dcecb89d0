import type { WorkerName } from "../engine/workers/host.ts";

/** From the main process. `connect` carries a window's two ports, and `worker` the port of a new worker. */
export type ToEngine =
  | { type: "connect" }
  | { type: "open"; path: string }
  | { type: "reopen"; path: string }
  | { type: "worker"; id: number }
  | { type: "was-chosen"; id: number; answer: boolean }
  | { type: "close" };

export type FromEngine =
  | { type: "start-worker"; id: number; name: WorkerName }
  | { type: "stop-worker"; id: number }
  | { type: "was-chosen"; id: number; path: string }
  | { type: "project"; path: string | null }
  | { type: "error"; message: string };
