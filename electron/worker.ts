import type { WorkerName } from "../engine/host.ts";
import { runWorker } from "../engine/run-worker.ts";
import { portChannel } from "./port-channel.ts";

// A terminal sends Ctrl+C to every process. The engine decides when this one ends.
process.on("SIGINT", () => undefined);

process.parentPort.once("message", ({ data, ports }) => {
  void runWorker(data as WorkerName, portChannel(ports[0]!), true);
});
