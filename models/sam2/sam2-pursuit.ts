import { clip, type Box } from "../../shared/box.ts";
import { isTaken } from "../../shared/following/keep-apart.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { Pursuit, Sighting } from "../follower.ts";
import { intoWindow, outOfWindow } from "../search-window.ts";
import type { KeyframeMemory, Memory } from "./keyframe-memory.ts";
import { shapeIn } from "./mask-parts.ts";
import { KEYFRAME_SLOT, OLDEST_AGE, type Recollection } from "./memory-attention.ts";
import type { Sam2 } from "./sam2.ts";
import { couldReturn, isCutOff, isNear, moved, searchFrom, windowFor, type Search } from "./search.ts";
import { view } from "./view.ts";

/** Recent frames that are remembered. Each adds time to every frame. */
const RECENT_MAPS = 3;
/** So is a sure frame this many steps older or more. It still shows as background what the latest may have slid onto. */
const ELDER_STEPS = 10;
/** The least predicted IoU for an object that was there a frame ago, and for one that comes back where it went. */
const STAYS = 0.15;
const RETURNS = 0.4;
/** The same for one that turns up elsewhere. Such a memory also outlasts doubtful ones, which may show what hides it. */
const SURE = 0.7;
/** Blur makes an object's true edge doubtful, so its box is cut at a logit a little under 0. */
const EDGE_LEVEL = -0.75;
/** Taken off a mask's logits before it is remembered. Doubtful fringes would otherwise grow from frame to frame. */
const TRIM = 1.5;
/** How far a mask's lesser pieces may stretch its box, in areas of the recent ones. */
const STRETCH = 1.5;
/** The window's width on the frames after a loss, by turns: the object may come back where it went, or far off. */
const WIDENINGS = [1.6, 1, 2, 1, 3];

interface State {
  search: Search;
  missed: number;
  steps: number;
  /** Newest first. */
  maps: { map: Float32Array; sure: boolean }[];
  /** The elder is the second. The first is waiting to take its place. */
  elders: { map: Float32Array; step: number }[];
  pointers: Float32Array[];
}

const recollect = (keyframes: readonly Memory[], { maps, elders, pointers, steps }: State): Recollection => ({
  maps: [
    ...keyframes.map(({ map }) => ({ map, slot: KEYFRAME_SLOT })),
    ...maps.map(({ map }, slot) => ({ map, slot })),
    ...elders.slice(1).map(({ map }) => ({ map, slot: KEYFRAME_SLOT - 1 })),
  ],
  pointers: [
    ...keyframes.map(({ pointer }, index) => ({
      pointer,
      age: index ? OLDEST_AGE : Math.min(steps + 1, OLDEST_AGE),
    })),
    ...pointers.map((pointer, index) => ({ pointer, age: index + 1 })),
  ],
});

function newestOf(maps: State["maps"]): State["maps"] {
  const [kept, sure] = [maps.slice(0, RECENT_MAPS), maps.find((map) => map.sure)];
  return sure && !kept.includes(sure) ? kept.with(-1, sure) : kept;
}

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
    elders: [],
    pointers: [],
  };
  let [before, frame] = [state, 0];

  /** What the model sees around a place; null where it sees nothing of the object. */
  async function look(place: Box, widen: number, taken: readonly Box[]) {
    const window = windowFor({ ...before.search, box: place }, video.info, widen);
    const encoded = await view(sam, await video.read(frame), window, fill, taken);
    const { masks, presence } = await sam.recognise(encoded, recollect(keyframes, before));
    const { logits, overlap, pointer } = masks.slice(1).reduce((a, b) => (b.overlap > a.overlap ? b : a));
    const shape = shapeIn(logits, {
      largest: STRETCH * before.search.area * (sam.size / window.width) ** 2,
      level: EDGE_LEVEL,
      expected: intoWindow(place, window, sam.size),
    });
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
    const seen = glimpse?.isPartial ? await look(glimpse.box, 1, taken) : glimpse;
    if (!seen) return null;
    const { search, missed } = before;
    const near = isNear(search, seen.box);
    if (near && missed === 0 && widen === 1) return seen;
    return seen.overlap > (near ? RETURNS : SURE) && couldReturn(search, seen.box, missed) ? seen : null;
  }

  async function advance(taken: readonly Box[]): Promise<Sighting> {
    const { search, missed, steps, maps, elders, pointers } = before;
    const seen =
      (missed ? null : await find(1, taken)) ?? (await find(WIDENINGS[missed % WIDENINGS.length]!, taken));
    if (!seen) {
      state = { ...before, steps: steps + 1, missed: missed + 1, maps: maps.filter(({ sure }) => sure) };
      return { box: search.box, score: 0, found: false };
    }
    const map = await sam.memorise(
      seen.encoded,
      seen.logits.map((logit) => logit - TRIM),
      false,
    );
    const sure = seen.overlap > SURE;
    const becomesElder = sure && steps - (elders[0]?.step ?? -Infinity) >= ELDER_STEPS;
    state = {
      search: moved(search, seen.box, factor, missed + 1),
      missed: 0,
      steps: steps + 1,
      maps: newestOf([{ map, sure }, ...maps]),
      elders: becomesElder ? [{ map, step: steps }, ...elders].slice(0, 2) : elders,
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
