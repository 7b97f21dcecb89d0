import { area, clip, type Box } from "../../shared/box.ts";
import { isTaken } from "../../shared/following/keep-apart.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { Pursuit, Sighting } from "../follower.ts";
import { centreWithin, intoWindow, outOfWindow, squareOn, widening } from "../search-window.ts";
import type { KeyframeMemory, Memory } from "./keyframe-memory.ts";
import { shapeIn } from "./mask-parts.ts";
import { KEYFRAME_SLOT, OLDEST_AGE, type Recollection } from "./memory-attention.ts";
import type { Sam2 } from "./sam2.ts";
import { searchSide, view } from "./view.ts";

/** Recent frames that are remembered. Each adds time to every frame. */
const RECENT_MAPS = 3;
/** The predicted IoU above which a mask is remembered, and above which a lost object counts as back. */
const SURE = 0.5;
/** How far a mask's lesser pieces may stretch its box, in areas of the recent ones. */
const STRETCH = 1.5;

interface State {
  /** Where the object was last found. */
  box: Box;
  /** The search window's side. */
  side: number;
  /** The area of the object's box, smoothed. */
  area: number;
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
  const first = clip(start, video.info) ?? start;
  let state: State = {
    box: first,
    side: searchSide(first, factor),
    area: area(first),
    missed: 0,
    steps: 0,
    maps: [],
    pointers: [],
  };
  let [before, frame] = [state, 0];

  async function look(window: Box, taken: readonly Box[]) {
    const encoded = await view(sam, await video.read(frame), window, fill, taken);
    const { masks, presence } = await sam.recognise(encoded, recollect(keyframes, before));
    const mask = masks.slice(1).reduce((a, b) => (b.overlap > a.overlap ? b : a));
    const shape = shapeIn(mask.logits, STRETCH * before.area * (sam.size / window.width) ** 2);
    const box = shape && clip(outOfWindow(shape.box, window, sam.size), video.info);
    const found =
      presence > 0 && box !== null && !isTaken(box, taken) && (before.missed === 0 || mask.overlap > SURE);
    return { ...mask, encoded, shape, box: box ?? before.box, found };
  }

  async function advance(taken: readonly Box[]): Promise<Sighting> {
    const windowOn = (box: Box, widen: number) =>
      squareOn(centreWithin(box, video.info), before.side * widen);
    let seen = await look(windowOn(before.box, widening(before.missed)), taken);
    // A wide search sees little detail, so what it finds has to bear a closer look.
    if (seen.found && before.missed > 1) seen = await look(windowOn(seen.box, 1), taken);
    const { box, found, overlap } = seen;
    state = { ...before, steps: before.steps + 1, missed: found ? 0 : before.missed + 1 };
    if (found) state.box = box;
    if (found && overlap > SURE) {
      state.side = before.side ** 0.7 * searchSide(box, factor) ** 0.3;
      state.area = before.area ** 0.8 * area(box) ** 0.2;
      const map = await sam.memorise(seen.encoded, seen.shape!.logits, false);
      state.maps = [map, ...before.maps].slice(0, RECENT_MAPS);
      state.pointers = [seen.pointer, ...before.pointers].slice(0, OLDEST_AGE);
    }
    return { box, found, score: found ? overlap : 0 };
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
