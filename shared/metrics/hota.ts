import type { Comparison } from "./comparison.ts";
import { bestMatches, reaches } from "./match.ts";

/** 0.05 to 0.95, summed as NumPy does, rounding errors included. */
const THRESHOLDS = Array.from({ length: 19 }, (_, step) => 0.05 + step * 0.05);

/** Higher Order Tracking Accuracy (Luiten et al., 2021). Each figure is a mean over the IoU thresholds. */
export function hota(comparison: Comparison) {
  const { frames, overlaps, pairs, truth, tracked } = comparison;
  const { iou, pair: pairOf } = overlaps;
  const alignment = alignments(comparison);

  // A match is filed under the highest threshold that it reaches, and counts for all below as well.
  const matchedPairs = THRESHOLDS.map((): number[] => []);
  const iouSums = THRESHOLDS.map(() => 0);
  for (const frame of frames) {
    for (const match of bestMatches(overlaps, frame, (at) => alignment[pairOf[at]!]! * iou[at]!)) {
      let level = THRESHOLDS.length - 1;
      while (level >= 0 && !reaches(iou[match]!, THRESHOLDS[level]!)) level--;
      if (level < 0) continue;
      matchedPairs[level]!.push(pairOf[match]!);
      iouSums[level]! += iou[match]!;
    }
  }

  const means = { HOTA: 0, DetA: 0, AssA: 0, DetRe: 0, DetPr: 0, AssRe: 0, AssPr: 0, LocA: 0 };
  const keys = Object.keys(means) as (keyof typeof means)[];
  const matchCounts = new Int32Array(alignment.length);
  let matches = 0;
  let iouSum = 0;
  for (let level = THRESHOLDS.length - 1; level >= 0; level--) {
    for (const pair of matchedPairs[level]!) matchCounts[pair]!++;
    matches += matchedPairs[level]!.length;
    iouSum += iouSums[level]!;
    let [AssA, AssRe, AssPr] = [0, 0, 0];
    matchCounts.forEach((count, pair) => {
      if (count === 0) return;
      const truthLength = truth.lengths[pairs.truth[pair]!]!;
      const trackedLength = tracked.lengths[pairs.tracked[pair]!]!;
      const weight = (count * count) / matches;
      AssA += weight / (truthLength + trackedLength - count);
      AssRe += weight / truthLength;
      AssPr += weight / trackedLength;
    });
    const DetA = matches / Math.max(1, truth.boxes + tracked.boxes - matches);
    const DetRe = matches / Math.max(1, truth.boxes);
    const DetPr = matches / Math.max(1, tracked.boxes);
    const LocA = matches === 0 ? 1 : iouSum / matches;
    const here = { HOTA: Math.sqrt(DetA * AssA), DetA, AssA, DetRe, DetPr, AssRe, AssPr, LocA };
    for (const key of keys) means[key] += here[key];
  }
  // Summing many shares can pass 1 by a rounding error.
  for (const key of keys) means[key] = Math.min(1, means[key] / THRESHOLDS.length);
  return means;
}

/** For each pair of tracks, how well they agree over the whole video, before any box is matched. */
function alignments({ frames, overlaps, pairs, truth, tracked }: Comparison): Float64Array {
  const { row, column, pair, iou } = overlaps;
  const shared = new Float64Array(pairs.truth.length);
  const rowSums = new Float64Array(frames.reduce((most, { rows }) => Math.max(most, rows), 0));
  const columnSums = new Float64Array(frames.reduce((most, { columns }) => Math.max(most, columns), 0));
  for (const { rows, columns, first, end } of frames) {
    rowSums.fill(0, 0, rows);
    columnSums.fill(0, 0, columns);
    for (let at = first; at < end; at++) {
      rowSums[row[at]!]! += iou[at]!;
      columnSums[column[at]!]! += iou[at]!;
    }
    for (let at = first; at < end; at++) {
      const rivals = columnSums[column[at]!]! + rowSums[row[at]!]! - iou[at]!;
      if (rivals > Number.EPSILON) shared[pair[at]!]! += iou[at]! / rivals;
    }
  }
  return shared.map(
    (count, at) => count / (truth.lengths[pairs.truth[at]!]! + tracked.lengths[pairs.tracked[at]!]! - count),
  );
}
