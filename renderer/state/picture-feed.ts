import { LRUCache } from "lru-cache";
import type { Size } from "../../shared/box.ts";
import type { Key } from "../../shared/project/records.ts";
import { describeError } from "../../shared/user-error.ts";
import type { StagePicture } from "../../shared/video.ts";
import { layoutScale } from "../controls/theme.ts";
import { pictures } from "../engine.ts";
import { stageScale } from "../stage/camera.ts";
import { getState, watch, type State } from "./store.ts";

export interface FramePicture {
  video: Key;
  frame: number;
  /** Null for a sequence without pictures, and where `failure` says why there is none. */
  image: StagePicture | null;
  failure: string | null;
}

const CACHE_BYTES = 128 * 2 ** 20;
const CACHE_PICTURES = 12;
/** Frames fetched ahead of a steady movement. More hides longer pauses of the decoder, and delays a jump. */
const PREFETCH = 2;
const LONGEST_STRIDE = 10;
/** While zoomed, sizes come in this many steps, so that each turn of the wheel does not fetch a picture. */
const SIZE_STEPS = 6;

function sizeNeeded(state: State, video: Size & { pixelAspect: number }): Size {
  const { x, y } = stageScale(state, video);
  const exact = Math.max(x, y) * layoutScale() * devicePixelRatio;
  const share = Math.min(1, state.camera.zoom === 1 ? exact : Math.ceil(exact * SIZE_STEPS) / SIZE_STEPS);
  // The height decides; the width only has to leave room.
  return { width: Math.ceil(video.width * share) + 1, height: Math.max(1, Math.round(video.height * share)) };
}

/** Delivers the picture of the current frame. One request is out at a time, and always for the newest wish. */
export function feedPictures(deliver: (picture: FramePicture) => void): void {
  const cache = new LRUCache<string, FramePicture>({
    max: CACHE_PICTURES,
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ image }) => image?.data.length ?? 2 ** 20,
  });
  let [stride, busy, generation] = [0, false, 0];
  let delivered: FramePicture | undefined;
  const show = (picture: FramePicture) => picture !== delivered && deliver((delivered = picture));

  function pump(): void {
    const state = getState();
    if (!state.scene || state.stageSize.width === 0) return;
    const { video } = state.scene;
    if (video.path === null)
      return void show({ video: video.key, frame: state.frame, image: null, failure: null });
    const fit = sizeNeeded(state, video);
    const nameOf = (frame: number) => `${video.key} ${frame} ${fit.height}`;
    const ready = cache.get(nameOf(state.frame));
    if (ready) show(ready);

    const wishes = Array.from({ length: PREFETCH + 1 }, (_, index) => state.frame + index * stride);
    const frame = wishes.find((wish) => wish >= 1 && wish <= video.frames && !cache.has(nameOf(wish)));
    if (busy || frame === undefined) return;
    busy = true;
    const asked = generation;
    void fetchPicture(video.key, frame, fit).then((picture) => {
      busy = false;
      if (picture && asked === generation) {
        cache.set(nameOf(frame), picture);
        // While scrubbing, a picture that is already out of date still shows the way.
        if (!cache.has(nameOf(getState().frame)) && frame === state.frame) show(picture);
      }
      pump();
    });
  }

  watch(["frame", "scene", "camera", "stageSize"], (state, previous) => {
    const [video, before] = [state.scene?.video, previous.scene?.video];
    if (
      video?.key !== before?.key ||
      video?.path !== before?.path ||
      (video !== before && delivered?.failure)
    ) {
      generation++;
      cache.clear();
    }
    const moved = state.frame - previous.frame;
    if (moved !== 0) stride = Math.abs(moved) <= LONGEST_STRIDE ? moved : 0;
    pump();
  });
}

/** Null where another window's request overtook this one. */
async function fetchPicture(video: Key, frame: number, fit: Size): Promise<FramePicture | null> {
  try {
    const picture = await pictures.picture({ video, frame, fit });
    return picture && { video, frame, image: picture, failure: null };
  } catch (error) {
    return { video, frame, image: null, failure: describeError(error) };
  }
}
