import { stat } from "node:fs/promises";
import type { Follower } from "../../models/follower.ts";
import { openFollower } from "../../models/open-follower.ts";
import type { FrameSource } from "../../shared/video.ts";
import { homePath } from "../home.ts";
import { openVideo } from "../video/open-video.ts";
import type { FollowSetup } from "./protocol.ts";
import { recentFrames } from "./recent-frames.ts";

export interface Loaded {
  video: FrameSource;
  follower: Follower;
  close(): Promise<unknown>;
}

async function load(setup: FollowSetup, onNote: (note: string) => void): Promise<Loaded> {
  const { model, device, preset, searchFactor, cache = true } = setup;
  const file = await openVideo(setup.video, cache ? { indexFolder: homePath("cache", "index") } : {});
  try {
    const video = recentFrames(file);
    const options = { model, video, device, preset, searchFactor, cacheFolder: homePath("cache"), onNote };
    const [follower] = await Promise.all([openFollower(options), file.indexed]);
    return { video, follower, close: () => Promise.all([follower.close(), file.close()]) };
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Lends the follower of a setup. The latest stays loaded, and an earlier one closes once its work is done. */
export function followerLender(onNote: (note: string) => void) {
  let latest: { key: string; loading: Promise<Loaded>; users: number } | undefined;

  function closeIfUnused(entry: typeof latest): void {
    if (entry && entry !== latest && entry.users === 0)
      entry.loading.then((loaded) => loaded.close()).catch(() => undefined);
  }

  return async <Result>(setup: FollowSetup, work: (loaded: Loaded) => Promise<Result>): Promise<Result> => {
    const { video, model, device, preset, searchFactor } = setup;
    const key = JSON.stringify([video, (await stat(video)).mtimeMs, model, device, preset, searchFactor]);
    const previous = latest;
    const entry = (latest =
      previous?.key === key ? previous : { key, loading: load(setup, onNote), users: 0 });
    closeIfUnused(previous);
    entry.users++;
    try {
      const loaded = await entry.loading.catch((error: unknown) => {
        if (latest === entry) latest = undefined;
        throw error;
      });
      return await work(loaded);
    } finally {
      entry.users--;
      closeIfUnused(entry);
    }
  };
}
