import type { WorkerName } from "../engine/workers/host.ts";
import { runWorker } from "../engine/workers/run-worker.ts";
import type { Channel } from "../shared/rpc.ts";

// These reach the whole process group. The parent first saves what is done, then ends this process.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);

// An ordinary exit would wait for native threads, and nobody is left to want their results.
const end = () => process.kill(process.pid, "SIGKILL");
process.once("disconnect", end);
if (!process.connected) end();

// Node holds messages until there is a listener.
const channel: Channel = {
  send: (message) => void process.send?.(message, () => undefined),
  onMessage: (listener) => void process.on("message", listener),
  onClose: (listener) => void process.prependOnceListener("disconnect", listener),
  close: () => process.disconnect(),
};
await runWorker(process.argv[2] as WorkerName, channel, process.argv[3] === "window");
