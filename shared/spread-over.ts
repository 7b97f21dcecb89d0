/** At most `count` of the items, evenly spaced from the first to the last. */
export function spreadOver<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(Math.max(Math.floor(count), 1), items.length);
  return Array.from(
    { length },
    (_, index) => items[Math.round((index * (items.length - 1)) / (length - 1 || 1))]!,
  );
}
