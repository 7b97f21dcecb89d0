import { clip, type Box } from "../../shared/box.ts";
import { isTaken } from "../../shared/following/keep-apart.ts";
import type { FrameSource } from "../../shared/video.ts";
import type { Pursuit, Sighting } from "../follower.ts";
import { intoWindow, outOfWindow } from "../search-window.ts";
import { glance, likenessOf, type Likeness } from "./glance.ts";
import type { KeyframeMemory } from "./keyframe-memory.ts";
import { shapeIn } from "./mask-parts.ts";
import type { Recall } from "./other-keyframes.ts";
import { NO_MEMORY, recollect, remember, type RecentMemory } from "./recent-memory.ts";
import type { Sam2 } from "./sam2.ts";
import {
  couldReturn,
  isCutOff,
  isNear,
  isPart,
  lost,
  moved,
  searchFrom,
  sweep,
  windowFor,
  type Search,
} from "./search.ts";
import { view } from "./view.ts";

/** The least predicted IoU for an object that was there a frame ago, and for one that comes back where it went. */
const STAYS = 0.15;
const RETURNS = 0.4;
/** The same for one that turns up elsewhere, and for a memory to count as sure. */
const SURE = 0.7;
/** Blur makes an object's true edge doubtful, so its box is cut at a logit a little under 0. */
const EDGE_LEVEL = -0.75;
/** Taken off a mask's logits before it is remembered. Doubtful fringes would otherwise grow from frame to frame. */
const TRIM = 1.5;
/** How far a mask's lesser pieces may stretch its box, in areas of the recent ones. */
const STRETCH = 1.5;

export interface Manner {
  /** The search window's side, in sizes of the object. */
  factor: number;
  /** Frames in a row on which a glance may stand in for the networks, and the match that it needs for that. */
  glances: number;
  leastMatch: number;
}

interface State {
  search: Search;
  missed: number;
  steps: number;
  memory: RecentMemory;
  /** Of sure frames alone. It takes over at a loss, since the others may show what hides the object. */
  sureMemory: RecentMemory;
  /** The object as the networks last saw it, while glances are left. */
  calm?: { likeness: Likeness; score: number; left: number };
}

export function pursue(
  sam: Sam2,
  video: FrameSource,
  { start, keyframe, recall }: { start: Box; keyframe: KeyframeMemory; recall: Recall },
  { factor, glances, leastMatch }: Manner,
): Pursuit {
  const { fill, box: startBox } = keyframe;
  let state: State = {
    search: searchFrom(clip(start, video.info) ?? start, factor),
    missed: 0,
    steps: 0,
    memory: NO_MEMORY,
    sureMemory: NO_MEMORY,
  };
  let [before, frame] = [state, 0];

  /** What the model sees around a place; null where it sees nothing of the object. */
  async function look(place: Box, widen: number, taken: readonly Box[]) {
    const { steps, missed, memory } = before;
    const others = await recall({ frame, steps, missed, pointer: memory.pointers[0] ?? keyframe.pointer });
    const window = windowFor({ ...before.search, box: place }, video.info, widen);
    const encoded = await view(sam, await video.read(frame), window, fill, taken);
    const { masks, presence } = await sam.recognise(encoded, recollect([keyframe, ...others], memory, steps));
    const { logits, overlap, pointer } = masks.slice(1).reduce((a, b) => (b.overlap > a.overlap ? b : a));
    const shape = shapeIn(logits, {
      largest:
        Math.max(STRETCH * before.search.area, before.search.whole.area) * (sam.size / window.width) ** 2,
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
  async function find({ place, widen }: ReturnType<typeof sweep>, taken: readonly Box[]) {
    const glimpse = await look(place, widen, taken);
    const seen = glimpse?.isPartial ? await look(glimpse.box, 1, taken) : glimpse;
    if (!seen) return null;
    const { search, missed } = before;
    const near = isNear(search, seen.box);
    if (near && missed === 0 && widen === 1) return seen;
    return seen.overlap > (near ? RETURNS : SURE) && couldReturn(search, seen.box, missed) ? seen : null;
  }

  async function advance(taken: readonly Box[]): Promise<Sighting> {
    const { search, missed, steps, memory, sureMemory } = before;
    const seen =
      (missed ? null : await find({ place: search.box, widen: 1 }, taken)) ??
      (await find(sweep(search, missed), taken));
    if (!seen) {
      state = { search: lost(search), steps: steps + 1, missed: missed + 1, memory: sureMemory, sureMemory };
      return { box: search.box, score: 0, found: false };
    }
    const { box, overlap: score, pointer, encoded, logits } = seen;
    const trimmed = logits.map((logit) => logit - TRIM);
    const map = await sam.memorise(encoded, trimmed, false);
    const sure = score > SURE && !isPart(search, box);
    state = {
      search: moved(search, box, factor, missed + 1, sure),
      missed: 0,
      steps: steps + 1,
      memory: remember(memory, { map, pointer }, sure, steps),
      sureMemory: sure ? remember(sureMemory, { map, pointer }, sure, steps) : sureMemory,
    };
    if (glances > 0 && score > RETURNS && missed === 0)
      state.calm = { likeness: likenessOf(await video.read(frame), box, fill), score, left: glances };
    return { box, score, found: true, size: "outlined" };
  }

  /** An object that has only moved needs no network. */
  async function carry(): Promise<Sighting | null> {
    const { search, steps, calm } = before;
    if (!calm?.left) return null;
    const seen = glance(await video.read(frame), calm.likeness, search.box, fill);
    const box = seen && seen.match > leastMatch && clip(seen.box, video.info);
    if (!box) return null;
    state = {
      ...before,
      search: moved(search, seen.box, factor, 1, false),
      steps: steps + 1,
      calm: { ...calm, left: calm.left - 1 },
    };
    return { box, score: calm.score, found: true, size: "carried" };
  }

  return {
    startBox,
    async step(next) {
      [before, frame] = [state, next];
      return (await carry()) ?? advance([]);
    },
    stepAgain: advance,
  };
}
