import { LRUCache } from "lru-cache";
import { connect, type Channel } from "../../shared/rpc.ts";
import { homePath } from "../home.ts";
import { Cropper } from "./viewing/cropper.ts";
import type { DecoderCalls, DecoderQuestions, MarkedFrame, Shot } from "./decoder-calls.ts";
import type { Footage } from "./footage.ts";
import { inTurn } from "./in-turn.ts";
import { openFootage } from "./open-footage.ts";
import { readFootage, type OpenVideo } from "./open-video.ts";
import { Viewer } from "./viewing/viewer.ts";
import { writeFilm } from "./writing/write-film.ts";
import { writeImages } from "./writing/write-frames.ts";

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

  async function write<T>(
    job: number,
    path: string,
    work: (video: OpenVideo, frames: AsyncIterable<T>) => Promise<void>,
  ) {
    const control = new AbortController();
    async function* frames() {
      for (let batch = await engine.next(job); batch.length > 0; batch = await engine.next(job))
        for (const frame of batch) {
          control.signal.throwIfAborted();
          yield frame as T;
        }
    }
    writing.set(job, control);
    try {
      const video = readFootage(await footageAt(path));
      await work(video, frames()).finally(video.close);
    } finally {
      writing.delete(job);
    }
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

    async times(path) {
      const footage = await footageAt(path);
      await footage.indexed;
      return footage.times;
    },

    writeImages: (job, path) => write<Shot>(job, path, writeImages),
    writeFilm: (job, path, film, fps) =>
      write<MarkedFrame>(job, path, (video, frames) => writeFilm(video, frames, film, fps)),

    cancel: (job) => writing.get(job)?.abort(),

    writeSample: async (folder) => (await import("../sample/write-sample.ts")).writeSample(folder),
  };
  const engine = connect<DecoderQuestions>(channel, calls, "The engine has closed.");
}
