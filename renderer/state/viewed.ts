import { rangeAt, union } from "../../shared/range.ts";
import { setState, watch } from "./store.ts";

/** A picture stands for the frames this close to it, since an object seldom comes and goes sooner. */
const REACH_SECONDS = 0.25;

/** Remembers which frames have been on the stage. */
export function keepViewedFrames(): void {
  watch(["shown"], ({ shown, scene, viewed }) => {
    if (!shown || !scene || shown.failure || rangeAt(viewed, shown.frame)) return;
    const reach = Math.ceil(scene.video.fps * REACH_SECONDS);
    const seen = {
      first: Math.max(1, shown.frame - reach),
      last: Math.min(scene.video.frames, shown.frame + reach),
    };
    setState({ viewed: union([...viewed, seen]) });
  });
}
