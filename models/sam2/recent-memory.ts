import type { Memory } from "./keyframe-memory.ts";
import { KEYFRAME_SLOT, OLDEST_AGE, type Recollection } from "./memory-attention.ts";

/** Recent frames that are remembered. Each adds time to every frame. */
const RECENT_MAPS = 3;
/** So is a sure frame this many steps older or more. It still shows as background what the latest may have slid onto. */
const ELDER_STEPS = 10;

/** What a pursuit remembers of the frames behind it, newest first. */
export interface RecentMemory {
  /** A sure one outlasts doubtful ones, which may show what hides the object. */
  maps: { map: Float32Array; sure: boolean }[];
  /** The elder is the second. The first is waiting to take its place. */
  elders: { map: Float32Array; step: number }[];
  pointers: Float32Array[];
}

export const NO_MEMORY: RecentMemory = { maps: [], elders: [], pointers: [] };

export function remember(
  { maps, elders, pointers }: RecentMemory,
  { map, pointer }: Memory,
  sure: boolean,
  step: number,
): RecentMemory {
  const all = [{ map, sure }, ...maps];
  const [kept, lastSure] = [all.slice(0, RECENT_MAPS), all.find((recent) => recent.sure)];
  const becomesElder = sure && step - (elders[0]?.step ?? -Infinity) >= ELDER_STEPS;
  return {
    maps: lastSure && !kept.includes(lastSure) ? kept.with(-1, lastSure) : kept,
    elders: becomesElder ? [{ map, step }, ...elders].slice(0, 2) : elders,
    pointers: [pointer, ...pointers].slice(0, OLDEST_AGE),
  };
}

/** `keyframes` begin with the start, which is so many `steps` back. */
export const recollect = (
  keyframes: readonly Memory[],
  { maps, elders, pointers }: RecentMemory,
  steps: number,
): Recollection => ({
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
