import type { WorkerName } from "../engine/workers/host.ts";
import { runWorker } from "../engine/workers/run-worker.ts";
import { portChannel } from "./port-channel.ts";

// A terminal sends Ctrl+C to every process. The engine decides when this one ends.
process.on("SIGINT", () => undefined);

process.parentPort.once("message", ({ data, ports }) => {
  void runWorker(data as WorkerName, portChannel(ports[0]!), true);
});
