/** Gives a number from 0 up to 1 at each call. */
export type Random = () => number;

/** The same seed gives the same numbers, so that what is built from them can be built again. */
export const seededRandom =
  (seed: number): Random =>
  () =>
    (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

export const pick = <T>(items: ArrayLike<T>, random: Random): T =>
  items[Math.floor(random() * items.length)]!;
