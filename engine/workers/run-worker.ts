import type { Channel } from "../../shared/rpc.ts";
import type { WorkerName } from "./host.ts";
import { lowerPriority } from "./lower-priority.ts";

const WORKERS = {
  decoder: () => import("../video/decoder-worker.ts"),
  inference: () => import("../tracking/inference-worker.ts"),
  follower: () => import("../following/follow-worker.ts"),
  learner: () => import("../learning/learn-worker.ts"),
  colours: () => import("../review/colours-worker.ts"),
};

/**
 * The body of a worker process. Each kind loads only its own native libraries, so the channel must hold
 * early messages until it has a listener.
 */
export async function runWorker(name: WorkerName, channel: Channel, hasWindow: boolean): Promise<void> {
  if (hasWindow && name !== "decoder") lowerPriority();
  (await WORKERS[name]()).serve(channel);
}
