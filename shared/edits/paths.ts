import { boxAt } from "../project/box-at.ts";
import { unpackChunk, type TrackBox } from "../project/chunk.ts";
import type { ChunkRef, Path } from "../project/records.ts";
import {
  ALL_FRAMES,
  firstIndex,
  holds,
  intersect,
  oneFrame,
  rangeAt,
  subtract,
  union,
  type Range,
} from "../range.ts";
import type { Draft } from "./draft.ts";

export const chunksIn = ({ chunks }: Path, range: Range): ChunkRef[] =>
  chunks.slice(
    firstIndex(chunks, ({ last }) => last >= range.first),
    firstIndex(chunks, ({ first }) => first > range.last),
  );

export const storedBoxes = (draft: Draft, refs: readonly ChunkRef[]): TrackBox[] =>
  refs.flatMap(({ key }) => unpackChunk(draft.read(key)));

/** One span from boxes in frame order; frames between them are interpolated. */
export function spanOf(draft: Draft, boxes: readonly TrackBox[]): Path {
  const spans = boxes.length === 0 ? [] : [{ first: boxes[0]!.frame, last: boxes.at(-1)!.frame }];
  return { spans, chunks: draft.store(boxes), checked: [], doubts: [], states: [] };
}

/** A path from boxes in frame order, with a gap wherever a frame has none. */
export function pathOf(draft: Draft, boxes: readonly TrackBox[]): Path {
  const starts = boxes.flatMap(({ frame }, index) => (boxes[index - 1]?.frame === frame - 1 ? [] : [index]));
  return join(starts.map((start, index) => spanOf(draft, boxes.slice(start, starts[index + 1]))));
}

/** The part of a path in these sorted ranges, showing the same boxes. Only chunks at a cut are copied. */
export function keep(draft: Draft, path: Path, ranges: readonly Range[]): Path {
  const spans = intersect(path.spans, ranges);
  return {
    spans,
    chunks: spans.flatMap((span) => chunksOfSpan(draft, path, span)),
    checked: intersect(path.checked, spans),
    doubts: path.doubts.filter((frame) => rangeAt(spans, frame)),
    states: statesIn(path, ranges),
  };
}

export const without = (draft: Draft, path: Path, ranges: readonly Range[]): Path =>
  keep(draft, path, subtract([ALL_FRAMES], ranges));

export const statesIn = ({ states }: Pick<Path, "states">, ranges: readonly Range[]): Path["states"] =>
  states.flatMap((state) => intersect([state], ranges).map((range) => ({ ...state, ...range })));

function chunksOfSpan(draft: Draft, path: Path, span: Range): ChunkRef[] {
  const refs = chunksIn(path, span);
  const whole = refs.filter((ref) => holds(span, ref.first) && holds(span, ref.last));
  const cut = refs.filter((ref) => !holds(span, ref.first) || !holds(span, ref.last));
  const loose = storedBoxes(draft, cut).filter(({ frame }) => holds(span, frame));
  // A cut between keyframes stores the interpolated box there, so that nothing moves.
  if (loose[0]?.frame !== span.first && whole[0]?.first !== span.first)
    loose.unshift(boxAt(path, span.first, draft.read)!);
  if (loose.at(-1)?.frame !== span.last && whole.at(-1)?.last !== span.last)
    loose.push(boxAt(path, span.last, draft.read)!);
  const middle = whole[0]?.first ?? Infinity;
  return [
    ...draft.store(loose.filter(({ frame }) => frame < middle)),
    ...whole,
    ...draft.store(loose.filter(({ frame }) => frame > middle)),
  ];
}

/** One path from several that share no frame. Where two give an attribute a value, the earlier in the list counts. */
export function join(paths: readonly Path[]): Path {
  const states: Path["states"] = [];
  for (const path of paths)
    for (const name of new Set(path.states.map((state) => state.name))) {
      const named = (all: Path["states"]) => all.filter((state) => state.name === name);
      const free = subtract([ALL_FRAMES], union(named(states)));
      for (const state of statesIn({ states: named(path.states) }, free)) states.push(state);
    }
  return {
    spans: union(paths.flatMap((path) => path.spans)),
    chunks: paths.flatMap((path) => path.chunks).sort((a, b) => a.first - b.first),
    checked: union(paths.flatMap((path) => path.checked)),
    doubts: paths.flatMap((path) => path.doubts).sort((a, b) => a - b),
    states,
  };
}

/** Puts boxes in place of neighbouring chunks of one span. The span grows to reach them. */
export function replaceChunks(
  draft: Draft,
  path: Path,
  old: readonly ChunkRef[],
  boxes: readonly TrackBox[],
): Path {
  return join([{ ...path, chunks: path.chunks.filter((ref) => !old.includes(ref)) }, spanOf(draft, boxes)]);
}

/** Changes every box in a range, interpolated ones included, and none outside it. */
export function changeBoxes(
  draft: Draft,
  path: Path,
  range: Range,
  change: (box: TrackBox) => TrackBox,
): Path {
  const inside = keep(draft, path, [range]);
  const chunks = inside.chunks.flatMap((ref) => draft.store(storedBoxes(draft, [ref]).map(change)));
  const joined = join([without(draft, path, [range]), { ...inside, chunks }]);
  return { ...joined, states: path.states };
}

export const markLeaving = (draft: Draft, path: Path, frame: number): Path =>
  changeBoxes(draft, path, oneFrame(frame), (box) => ({ ...box, leaves: true }));
