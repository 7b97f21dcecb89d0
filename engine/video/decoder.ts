import { connect, type Channel, type Remote } from "../../shared/rpc.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Host } from "../host.ts";
import type { DecoderCalls, DecoderEvents, ImageKind } from "./decoder-calls.ts";

const STOPPED =
  "The video decoder stopped. Try again; if it stops at the same frame, the video is damaged there.";

export interface Decoder extends Pick<DecoderCalls, "probe" | "picture" | "crops" | "writeSample"> {
  /** On `signal` it fails with the signal's reason, once nothing more is being written. */
  writeFrames(
    path: string,
    frames: number[],
    folder: string,
    image: ImageKind,
    onProgress?: (done: number) => void,
    signal?: AbortSignal,
  ): Promise<void>;
  close(): Promise<void>;
}

/** The engine's end of the decoder process, which starts with the first call, and again after a crash. */
export function createDecoder(host: Host): Decoder {
  const listeners = new Map<number, ((done: number) => void) | undefined>();
  const events: DecoderEvents = { progress: (job, done) => listeners.get(job)?.(done) };
  let running: { channel: Channel; calls: Remote<DecoderCalls>; ended: Promise<void> } | null = null;
  let [jobs, closed] = [0, false];

  function worker(): Remote<DecoderCalls> {
    if (closed) throw new UserError("The video decoder has been closed.");
    if (!running) {
      const channel = host.startWorker("decoder");
      const ended = new Promise<void>((resolve) =>
        channel.onClose(() => {
          running = null;
          resolve();
        }),
      );
      running = { channel, calls: connect<DecoderCalls>(channel, events, STOPPED), ended };
    }
    return running.calls;
  }

  return {
    probe: async (...request) => worker().probe(...request),
    picture: async (...request) => worker().picture(...request),
    crops: async (...request) => worker().crops(...request),
    writeSample: async (folder) => worker().writeSample(folder),

    async writeFrames(path, frames, folder, image, onProgress, signal) {
      signal?.throwIfAborted();
      const [calls, job] = [worker(), ++jobs];
      const cancel = () => void calls.cancel(job).catch(() => undefined);
      listeners.set(job, onProgress);
      signal?.addEventListener("abort", cancel);
      try {
        await calls.writeFrames(job, path, frames, folder, image);
      } catch (error) {
        signal?.throwIfAborted();
        throw error;
      } finally {
        listeners.delete(job);
        signal?.removeEventListener("abort", cancel);
      }
    },

    async close() {
      closed = true;
      const ended = running?.ended;
      running?.channel.close();
      await ended;
    },
  };
}
