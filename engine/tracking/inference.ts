import { CPU_DEVICE } from "../../models/runtime/device.ts";
import type { Device } from "../../shared/model-info.ts";
import { connect } from "../../shared/rpc.ts";
import { describeError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import {
  keptNote,
  unpack,
  type EngineCalls,
  type PackedResult,
  type TrackingRequest,
  type TrackingResult,
  type WorkerCalls,
} from "./protocol.ts";

export type { TrackingRequest, TrackingResult } from "./protocol.ts";

export interface TrackingListeners extends Omit<EngineCalls, "onResult"> {
  /** The result so far: about every second at first, and less often as it grows. */
  onTracks?(result: TrackingResult): void;
}

const WORKER_ENDED =
  "Tracking stopped unexpectedly. The computer may be short of memory; try again, or on the CPU.";

/** Where networks will run on this computer. A driver that crashes the search offers no GPU. */
export async function findDevice(host: Host): Promise<Device> {
  const channel = host.startWorker("inference");
  try {
    return await connect<WorkerCalls>(channel, {}, WORKER_ENDED).findDevice();
  } catch {
    return CPU_DEVICE;
  } finally {
    channel.close();
  }
}

/**
 * Detects and links in a process of its own. An abort, or a failure midway, resolves with what is done;
 * a failure before anything is done rejects.
 */
export async function runTracking(
  host: Host,
  request: TrackingRequest,
  listeners: TrackingListeners,
  signal: AbortSignal,
): Promise<TrackingResult> {
  let latest: PackedResult = { tracks: [], covered: null };
  const range = { first: request.range.first, last: Math.min(request.range.last, request.info.frames) };
  if (signal.aborted || range.first > range.last) return unpack(latest);
  let begun = false;
  let mayBeOnGpu = "model" in request && request.device !== "cpu";
  const calls: EngineCalls = {
    onProgress(progress) {
      begun ||= progress.done > 0;
      listeners.onProgress(progress);
    },
    onDevice(device) {
      mayBeOnGpu = device.kind === "gpu";
      listeners.onDevice(device);
    },
    onNote: (note) => void listeners.onNote(note),
    onResult(result) {
      latest = result;
      listeners.onTracks?.(unpack(result));
    },
  };
  const channel = host.startWorker("inference");
  const worker = connect<WorkerCalls>(channel, calls, WORKER_ENDED);
  let abort!: () => void;
  try {
    return unpack(
      await new Promise<PackedResult>((resolve, reject) => {
        // A worker that is loading a model cannot answer, and has nothing to keep.
        abort = () => (begun ? void worker.stop().catch(reject) : resolve(latest));
        signal.addEventListener("abort", abort);
        worker.track({ ...request, range }).then(resolve, reject);
      }),
    );
  } catch (error) {
    // A graphics driver fails more often by taking the process down than by an error.
    if (mayBeOnGpu && !signal.aborted && describeError(error) === WORKER_ENDED) {
      listeners.onNote("Tracking crashed, perhaps in the graphics driver, so the CPU took over.");
      return await runTracking(host, { ...request, device: "cpu" }, listeners, signal);
    }
    if (!latest.covered && !signal.aborted) throw error;
    if (latest.covered) listeners.onNote(keptNote(error, latest.covered.last));
    return unpack(latest);
  } finally {
    signal.removeEventListener("abort", abort);
    channel.close();
  }
}
