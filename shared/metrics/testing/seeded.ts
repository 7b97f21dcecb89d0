/** Numbers from 0 up to 1 that repeat for a seed: Park and Miller's generator. */
export function seeded(seed: number): () => number {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  // Small seeds give small first numbers.
  for (let skipped = 0; skipped < 4; skipped++) next();
  return next;
}
