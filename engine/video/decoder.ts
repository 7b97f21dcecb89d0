import { connect, type Channel, type Remote } from "../../shared/rpc.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import type { DecoderCalls, DecoderQuestions, MarkedFrame, Shot } from "./decoder-calls.ts";

const STOPPED =
  "The video decoder stopped. Try again; if it stops at the same frame, the video is damaged there.";

/** More frames to a message are cheaper, and make the progress coarser. */
const BATCH_FRAMES = 16;

export interface Decoder extends Pick<DecoderCalls, "probe" | "picture" | "crops" | "times" | "writeSample"> {
  /** On `signal` these fail with the signal's reason, once nothing more is being written. */
  writeImages(path: string, shots: Iterable<Shot>, signal?: AbortSignal): Promise<void>;
  writeFilm(
    path: string,
    frames: Iterable<MarkedFrame>,
    film: { path: string; fps: number },
    signal?: AbortSignal,
  ): Promise<void>;
  close(): Promise<void>;
}

/** The engine's end of the decoder process, which starts with the first call, and again after a crash. */
export function createDecoder(host: Host): Decoder {
  const feeds = new Map<number, Iterator<Shot | MarkedFrame>>();
  const questions: DecoderQuestions = {
    next: (job) =>
      Array.from({ length: BATCH_FRAMES }, () => feeds.get(job)!.next()).flatMap((item) =>
        item.done ? [] : item.value,
      ),
  };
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
      running = { channel, calls: connect<DecoderCalls>(channel, questions, STOPPED), ended };
    }
    return running.calls;
  }

  async function write(
    frames: Iterable<Shot | MarkedFrame>,
    signal: AbortSignal | undefined,
    start: (calls: Remote<DecoderCalls>, job: number) => Promise<void>,
  ): Promise<void> {
    signal?.throwIfAborted();
    const [calls, job] = [worker(), ++jobs];
    const cancel = () => void calls.cancel(job).catch(() => undefined);
    feeds.set(job, frames[Symbol.iterator]());
    signal?.addEventListener("abort", cancel);
    try {
      await start(calls, job);
    } finally {
      feeds.delete(job);
      signal?.removeEventListener("abort", cancel);
      signal?.throwIfAborted();
    }
  }

  return {
    probe: async (...request) => worker().probe(...request),
    picture: async (...request) => worker().picture(...request),
    crops: async (...request) => worker().crops(...request),
    times: async (path) => worker().times(path),
    writeSample: async (folder) => worker().writeSample(folder),
    writeImages: (path, shots, signal) => write(shots, signal, (calls, job) => calls.writeImages(job, path)),
    writeFilm: (path, frames, film, signal) =>
      write(frames, signal, (calls, job) => calls.writeFilm(job, path, film.path, film.fps)),

    async close() {
      closed = true;
      const ended = running?.ended;
      running?.channel.close();
      await ended;
    },
  };
}
