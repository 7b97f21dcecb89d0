import { LRUCache } from "lru-cache";
import type { FrameSource, Picture } from "../../shared/video.ts";

/** The frame before, the one being looked at, the next, and a keyframe. */
const KEPT_FRAMES = 4;

/** Lets every object share one decoding of a frame, and a frame be asked for before it is needed. */
export function recentFrames(video: FrameSource): FrameSource {
  const kept = new LRUCache<number, Promise<Picture>>({ max: KEPT_FRAMES });
  return {
    info: video.info,
    read(frame, size) {
      if (size) return video.read(frame, size);
      let picture = kept.get(frame);
      if (!picture) {
        kept.set(frame, (picture = video.read(frame)));
        picture.catch(() => kept.delete(frame));
      }
      return picture;
    },
  };
}
