import type { Channel } from "../shared/rpc.ts";
import type { WorkerName } from "./host.ts";

/**
 * The body of a worker process. Each kind loads only its own native libraries, so the channel must hold
 * early messages until it has a listener.
 */
export async function runWorker(name: WorkerName, channel: Channel): Promise<void> {
  const { serve } =
    name === "decoder"
      ? await import("./video/decoder-worker.ts")
      : await import("./tracking/inference-worker.ts");
  serve(channel);
}
