import { clip, type Box } from "../../shared/box.ts";
import { isTaken } from "../../shared/following/keep-apart.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { Pursuit, Sighting } from "../follower.ts";
import { outOfWindow } from "../search-window.ts";
import type { KeyframeMemory, Memory } from "./keyframe-memory.ts";
import { shapeIn } from "./mask-parts.ts";
import { KEYFRAME_SLOT, OLDEST_AGE, type Recollection } from "./memory-attention.ts";
import type { Sam2 } from "./sam2.ts";
import { isCutOff, moved, searchFrom, windowFor, type Search } from "./search.ts";
import { view } from "./view.ts";

/** Recent frames that are remembered. Each adds time to every frame. */
const RECENT_MAPS = 3;
/** Predicted IoUs: the least for an object that was there a frame ago, and for one that has to be found again. */
const STAYS = 0.15;
const RETURNS = 0.5;
/** Taken off a mask's logits before it is remembered. Doubtful fringes would otherwise grow from frame to frame. */
const TRIM = 1.5;
/** How far a mask's lesser pieces may stretch its box, in areas of the recent ones. */
const STRETCH = 1.5;
/** The window's width on the frames after a loss, by turns: the object may come back where it went, or far off. */
const WIDENINGS = [2, 1, 3.5];

interface State {
  search: Search;
  missed: number;
  steps: number;
  /** Newest first. */
  maps: Float32Array[];
  pointers: Float32Array[];
}

const recollect = (keyframes: readonly Memory[], { maps, pointers, steps }: State): Recollection => ({
  maps: [
    ...keyframes.map(({ map }) => ({ map, slot: KEYFRAME_SLOT })),
    ...maps.map((map, slot) => ({ map, slot })),
  ],
  pointers: [
    ...keyframes.map(({ pointer }, index) => ({
      pointer,
      age: index ? OLDEST_AGE : Math.min(steps + 1, OLDEST_AGE),
    })),
    ...pointers.map((pointer, index) => ({ pointer, age: index + 1 })),
  ],
});

/** `keyframes` begin with the one at `start`. */
export function pursue(
  sam: Sam2,
  video: FrameSource,
  start: Box,
  keyframes: KeyframeMemory[],
  factor: number,
): Pursuit {
  const { fill, box: startBox } = keyframes[0]!;
  let state: State = {
    search: searchFrom(clip(start, video.info) ?? start, factor),
    missed: 0,
    steps: 0,
    maps: [],
    pointers: [],
  };
  let [before, frame] = [state, 0];

  /** What the model sees around a place; null where it sees nothing of the object. */
  async function look(place: Box, widen: number, taken: readonly Box[]) {
    const window = windowFor({ ...before.search, box: place }, video.info, widen);
    const encoded = await view(sam, await video.read(frame), window, fill, taken);
    const { masks, presence } = await sam.recognise(encoded, recollect(keyframes, before));
    const { logits, overlap, pointer } = masks.slice(1).reduce((a, b) => (b.overlap > a.overlap ? b : a));
    const shape = shapeIn(logits, STRETCH * before.search.area * (sam.size / window.width) ** 2);
    const box = shape && clip(outOfWindow(shape.box, window, sam.size), video.info);
    if (!box || presence <= 0 || overlap < STAYS || isTaken(box, taken)) return null;
    return {
      box,
      overlap,
      pointer,
      encoded,
      logits: shape.logits,
      isPartial: widen > 1 || isCutOff(box, window),
    };
  }

  /** What is glimpsed in a wide window or at an edge has to bear a closer look. */
  async function find(widen: number, taken: readonly Box[]) {
    const glimpse = await look(before.search.box, widen, taken);
    return glimpse?.isPartial ? look(glimpse.box, 1, taken) : glimpse;
  }

  async function advance(taken: readonly Box[]): Promise<Sighting> {
    const { search, missed, steps, maps, pointers } = before;
    let seen = missed ? null : await find(1, taken);
    if (!seen) {
      seen = await find(WIDENINGS[missed % WIDENINGS.length]!, taken);
      if (seen && seen.overlap < RETURNS) seen = null;
    }
    if (!seen) {
      state = { ...before, steps: steps + 1, missed: missed + 1 };
      return { box: search.box, score: 0, found: false };
    }
    const map = await sam.memorise(
      seen.encoded,
      seen.logits.map((logit) => logit - TRIM),
      false,
    );
    state = {
      search: moved(search, seen.box, factor, missed + 1),
      missed: 0,
      steps: steps + 1,
      maps: [map, ...maps].slice(0, RECENT_MAPS),
      pointers: [seen.pointer, ...pointers].slice(0, OLDEST_AGE),
    };
    return { box: seen.box, score: seen.overlap, found: true };
  }

  return {
    startBox,
    step(next) {
      [before, frame] = [state, next];
      return advance([]);
    },
    stepAgain: advance,
  };
}
