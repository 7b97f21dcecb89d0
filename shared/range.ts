/** Frames `first` to `last`, both included. Frames count from 1 everywhere. */
export interface Range {
  first: number;
  last: number;
}

export const ALL_FRAMES: Range = { first: 1, last: Number.MAX_SAFE_INTEGER };

export const oneFrame = (frame: number): Range => ({ first: frame, last: frame });
export const fromFrame = (first: number): Range => ({ ...ALL_FRAMES, first });
export const upToFrame = (last: number): Range => ({ ...ALL_FRAMES, last });

export const lengthOf = (range: Range): number => range.last - range.first + 1;
export const holds = (range: Range, frame: number): boolean => frame >= range.first && frame <= range.last;
export const overlaps = (a: Range, b: Range): boolean => a.first <= b.last && b.first <= a.last;

/** Sorted ranges that cover the same frames, with those that touch joined. */
export function union(ranges: readonly Range[]): Range[] {
  const joined: Range[] = [];
  for (const { first, last } of ranges.toSorted((a, b) => a.first - b.first)) {
    const previous = joined.at(-1);
    if (previous && first <= previous.last + 1) previous.last = Math.max(previous.last, last);
    else joined.push({ first, last });
  }
  return joined;
}

/** The frames that are in both sorted lists. */
export function intersect(a: readonly Range[], b: readonly Range[]): Range[] {
  const both: Range[] = [];
  for (let i = 0, j = 0, left = a[0], right = b[0]; left && right; left = a[i], right = b[j]) {
    if (overlaps(left, right))
      both.push({ first: Math.max(left.first, right.first), last: Math.min(left.last, right.last) });
    if (left.last < right.last) i++;
    else j++;
  }
  return both;
}

/** The frames of one sorted list that are not in the other. */
export function subtract(ranges: readonly Range[], removed: readonly Range[]): Range[] {
  const rest = [...removed, oneFrame(Infinity)].map((range, index) => ({
    first: (removed[index - 1]?.last ?? 0) + 1,
    last: range.first - 1,
  }));
  return intersect(
    ranges,
    rest.filter((range) => range.first <= range.last),
  );
}

/** Index of the first item that passes a test which is false, then true, along the list; else its length. */
export function firstIndex<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The range of a sorted list that holds the frame, if any. */
export function rangeAt<R extends Range>(ranges: readonly R[], frame: number): R | undefined {
  const range = ranges[firstIndex(ranges, ({ last }) => last >= frame)];
  return range && range.first <= frame ? range : undefined;
}
