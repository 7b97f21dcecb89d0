import type { Row } from "../../shared/formats/row.ts";
import { packBoxes } from "../../shared/metrics/boxes.ts";
import { clear } from "../../shared/metrics/clear.ts";
import { compare } from "../../shared/metrics/comparison.ts";
import type { Range } from "../../shared/range.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Sequence } from "./sequences.ts";

const HOLD_SECONDS = 0.25;
export const TOLERANCE_SECONDS = 0.5;

/** A track's unbroken turn at being matched to an object. Frames in which nothing matches do not break it. */
export interface Hold extends Range {
  object: number;
  id: number;
  frames: number;
}

/** An object passes from one track to another. */
export interface TrueError {
  from: Hold;
  to: Hold;
}

/** Matches as the CLEAR metrics do, and keeps the holds of a quarter of a second or more. */
export function judge({ truth, benchmark, info }: Sequence, rows: readonly Row[]) {
  const [objects, tracks] = [packBoxes(truth, "The ground truth"), packBoxes(rows, "The tracks")];
  const comparison = compare(objects, tracks, benchmark);
  const turns = objects.ids.map((): Hold[] => []);
  const matched = new Map<number, number>();
  clear(comparison, (frame, pair) => {
    const [object, id] = [comparison.pairs.truth[pair]!, tracks.ids[comparison.pairs.tracked[pair]!]!];
    const own = turns[object]!;
    if (own.at(-1)?.id !== id) own.push({ object, id, first: frame, last: frame, frames: 0 });
    Object.assign(own.at(-1)!, { last: frame, frames: own.at(-1)!.frames + 1 });
    matched.set(id, (matched.get(id) ?? 0) + 1);
  });
  const held = turns.map((own) => own.filter(({ frames }) => frames >= HOLD_SECONDS * info.fps));
  const errors = held.flatMap((own) =>
    own
      .slice(1)
      .flatMap((to, index): TrueError[] => (own[index]!.id === to.id ? [] : [{ from: own[index]!, to }])),
  );
  /** The share of each track's scored boxes that are on an object. */
  const onObject = new Map(
    tracks.ids.map((id, track) => [id, (matched.get(id!) ?? 0) / comparison.tracked.lengths[track]!]),
  );
  const rowsOf = groupBy(truth, ({ id }) => id);
  const lives = objects.ids.map((id): Range => {
    const frames = rowsOf.get(id)!.map(({ frame }) => frame);
    return { first: Math.min(...frames), last: Math.max(...frames) };
  });
  return { holds: held.flat(), errors, onObject, lives };
}

export interface Pointer {
  frame: number;
  ids: number[];
}

/**
 * Whether a doubt names one of the error's tracks, within half a second of the passing. That lasts from the
 * first track's last frame on the object to the second's first; with `strict`, it is only the latter.
 */
export function finds(
  { frame, ids }: Pointer,
  { from, to }: TrueError,
  fps: number,
  strict: boolean,
): boolean {
  const slack = TOLERANCE_SECONDS * fps;
  const isNear = frame >= (strict ? to.first : from.last) - slack && frame <= to.first + slack;
  return isNear && (ids.includes(from.id) || ids.includes(to.id));
}

/** How many of the N errors are found by the first 2N pointers. */
export function countFound(pointers: Pointer[], errors: TrueError[], fps: number, strict = false): number {
  const first = pointers.slice(0, 2 * errors.length);
  return errors.filter((error) => first.some((pointer) => finds(pointer, error, fps, strict))).length;
}
