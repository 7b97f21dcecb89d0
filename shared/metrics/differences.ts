import { fromMotPixel } from "../formats/mot/mot-pixels.ts";
import type { Anchor } from "../project/records.ts";
import type { Range } from "../range.ts";
import type { Boxes } from "./boxes.ts";
import { clear } from "./clear.ts";
import type { Comparison } from "./comparison.ts";

/** What CLEAR counts as a switch, a miss or a false positive. Those of neighbouring frames are one stretch. */
export type Difference = Range &
  (
    | { kind: "switch"; referenceId: number; from: number; to: number }
    /** `place` is the reference's box in the middle of the stretch. */
    | { kind: "missed"; referenceId: number; place: Anchor }
    | { kind: "extra"; id: number }
  );

export function differences(truth: Boxes, tracked: Boxes, comparison: Comparison): Difference[] {
  const { pairs } = comparison;
  const trackedId = (pair: number) => tracked.ids[pairs.tracked[pair]!]!;
  const matchedPairs = new Map<number, number[]>();
  const switches: Difference[] = [];
  clear(comparison, (frame, pair, lastPair) => {
    if (!matchedPairs.has(frame)) matchedPairs.set(frame, []);
    matchedPairs.get(frame)!.push(pair);
    if (lastPair === -1 || lastPair === pair) return;
    const referenceId = truth.ids[pairs.truth[pair]!]!;
    const [from, to] = [trackedId(lastPair), trackedId(pair)];
    switches.push({ kind: "switch", first: frame, last: frame, referenceId, from, to });
  });
  const matchedOf = (tracks: number[]) => (frame: number) =>
    new Set(matchedPairs.get(frame)?.map((pair) => tracks[pair]!));

  const missed = unmatched(truth, comparison.truth.scored, matchedOf(pairs.truth)).map(
    ({ id, first, last, boxes }): Difference => {
      const middle = boxes.length >> 1;
      const place = { frame: first + middle, ...boxOf(truth, boxes[middle]!) };
      return { kind: "missed", first, last, referenceId: id, place };
    },
  );
  const extra = unmatched(tracked, comparison.tracked.scored, matchedOf(pairs.tracked)).map(
    ({ id, first, last }): Difference => ({ kind: "extra", first, last, id }),
  );
  return [...switches, ...missed, ...extra];
}

type Stretch = Range & { id: number; boxes: number[] };

function unmatched(side: Boxes, scored: Uint8Array, matchedIn: (frame: number) => Set<number>): Stretch[] {
  const stretches: Stretch[] = [];
  const latest = new Map<number, Stretch>();
  side.frames.forEach((frame, at) => {
    const matched = matchedIn(frame);
    for (let box = side.starts[at]!; box < side.starts[at + 1]!; box++) {
      const track = side.tracks[box]!;
      if (!scored[box] || matched.has(track)) continue;
      if (latest.get(track)?.last !== frame - 1) {
        stretches.push({ id: side.ids[track]!, first: frame, last: frame, boxes: [] });
        latest.set(track, stretches.at(-1)!);
      }
      const stretch = latest.get(track)!;
      stretch.last = frame;
      stretch.boxes.push(box);
    }
  });
  return stretches;
}

function boxOf({ edges }: Boxes, box: number) {
  const [left = 0, top = 0, right = 0, bottom = 0] = edges.subarray(box * 4, box * 4 + 4);
  return { x: fromMotPixel(left), y: fromMotPixel(top), width: right - left, height: bottom - top };
}
