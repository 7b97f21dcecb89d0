import type { Comparison } from "./comparison.ts";
import { bestMatches, MATCH_IOU, reaches } from "./match.ts";

/** Makes keeping the last frame's match outweigh any gain in IoU. */
const CONTINUITY_BONUS = 1000;
const MOSTLY_TRACKED = 0.8;
const PARTLY_TRACKED = 0.2;

/** Hears of each match, with the pair of tracks that its true track was last matched in; -1 the first time. */
type OnMatch = (frame: number, pair: number, lastPair: number) => void;

/** The CLEAR MOT metrics (Bernardin and Stiefelhagen, 2008). MOTP is the mean IoU of the matches. */
export function clear({ frames, overlaps, pairs, truth, tracked }: Comparison, onMatch?: OnMatch) {
  const { iou, pair: pairOf } = overlaps;
  const lastPair = new Int32Array(truth.lengths.length).fill(-1);
  const lastStep = new Int32Array(truth.lengths.length);
  const matchCounts = new Int32Array(truth.lengths.length);
  let [TP, IDSW, Frag, iouSum] = [0, 0, 0, 0];

  // As in TrackEval, a frame that is empty on either side is no step, and so breaks no track.
  frames.forEach((frame, step) => {
    const matches = bestMatches(overlaps, frame, (at) => {
      if (!reaches(iou[at]!, MATCH_IOU)) return 0;
      const track = pairs.truth[pairOf[at]!]!;
      return (
        iou[at]! + (lastPair[track] === pairOf[at] && lastStep[track] === step - 1 ? CONTINUITY_BONUS : 0)
      );
    });
    for (const match of matches) {
      const pair = pairOf[match]!;
      const track = pairs.truth[pair]!;
      onMatch?.(frame.frame, pair, lastPair[track]!);
      if (lastPair[track] !== -1) {
        if (lastPair[track] !== pair) IDSW++;
        if (lastStep[track] !== step - 1) Frag++;
      }
      lastPair[track] = pair;
      lastStep[track] = step;
      matchCounts[track]!++;
      iouSum += iou[match]!;
    }
    TP += matches.length;
  });

  let [MT, PT, ML] = [0, 0, 0];
  truth.lengths.forEach((length, track) => {
    if (length === 0) return;
    const share = matchCounts[track]! / length;
    if (share > MOSTLY_TRACKED) MT++;
    else if (share >= PARTLY_TRACKED) PT++;
    else ML++;
  });
  const FP = tracked.boxes - TP;
  const MOTA = truth.boxes === 0 ? 0 : (TP - FP - IDSW) / truth.boxes;
  return { MOTA, MOTP: iouSum / Math.max(1, TP), IDSW, FP, FN: truth.boxes - TP, TP, Frag, MT, PT, ML };
}
