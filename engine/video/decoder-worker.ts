import { LRUCache } from "lru-cache";
import { connect, type Channel } from "../../shared/rpc.ts";
import { homePath } from "../home.ts";
import { Cropper } from "./cropper.ts";
import type { DecoderCalls, DecoderEvents } from "./decoder-calls.ts";
import type { Footage } from "./footage.ts";
import { inTurn } from "./in-turn.ts";
import { openFootage } from "./open-footage.ts";
import { readFootage } from "./open-video.ts";
import { Viewer } from "./viewer.ts";
import { writeFrames } from "./write-frames.ts";

/** Each is only an index: a few megabytes for an hour. */
const KEPT_VIDEOS = 8;

/** The decoder process. It shows one video at a time, and writes frames of any. */
export function serve(channel: Channel): void {
  const known = new LRUCache<string, Promise<Footage>>({ max: KEPT_VIDEOS });
  const indexFolder = homePath("cache", "index");
  const cropper = new Cropper();
  const writing = new Map<number, AbortController>();
  const switching = inTurn();
  let viewer: Viewer | undefined;
  let [latestPicture, latestCrops] = [0, 0];

  function remember(path: string, opening: Promise<Footage>): Promise<Footage> {
    known.set(path, opening);
    opening.then(({ indexed }) => indexed).catch(() => known.peek(path) === opening && known.delete(path));
    return opening;
  }

  const footageAt = (path: string) => known.get(path) ?? remember(path, openFootage(path, indexFolder));

  /** Looks at the path afresh, since another video may lie there now, but never indexes the same one twice. */
  async function reopen(path: string, cacheIndex: boolean): Promise<Footage> {
    const earlier = known.get(path)?.catch(() => undefined);
    const [before, now] = await Promise.all([
      earlier,
      openFootage(path, cacheIndex ? indexFolder : undefined),
    ]);
    if (now.exact || before?.fingerprint !== now.fingerprint) return now;
    now.stopIndexing();
    return before;
  }

  const calls: DecoderCalls = {
    async probe(path, { exact, cacheIndex }) {
      const footage = await remember(path, reopen(path, cacheIndex));
      if (exact) await footage.indexed;
      const { name, fingerprint, info, warning } = footage;
      return { name, fingerprint, info, warning, exact: footage.exact };
    },

    async picture(path, frame, fit) {
      const request = ++latestPicture;
      const footage = await footageAt(path);
      const current = await switching(async () => {
        if (request !== latestPicture) return null;
        if (viewer?.footage !== footage) {
          await viewer?.close();
          viewer = new Viewer(footage);
        }
        return viewer;
      });
      return current && request === latestPicture ? current.picture(frame, fit) : null;
    },

    async crops(path, places, size) {
      const request = ++latestCrops;
      return cropper.crops(await footageAt(path), places, size, () => request !== latestCrops);
    },

    async writeFrames(job, path, frames, folder, image) {
      const control = new AbortController();
      writing.set(job, control);
      try {
        const video = readFootage(await footageAt(path));
        const report = (done: number) => void engine.progress.asEvent(job, done);
        await writeFrames(video, frames, folder, image, report, control.signal).finally(video.close);
      } finally {
        writing.delete(job);
      }
    },

    cancel: (job) => writing.get(job)?.abort(),

    writeSample: async (folder) => (await import("../sample/write-sample.ts")).writeSample(folder),
  };
  const engine = connect<DecoderEvents>(channel, calls, "The engine has closed.");
}
