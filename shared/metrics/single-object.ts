import { centre, iou, type Box } from "../box.ts";

/** Ratios from 0 to 1. */
export interface SingleObjectMetrics {
  /** OTB's area under the success curve: the share of frames above each IoU of 0, 0.05, …, 1, averaged. */
  AUC: number;
  /** OTB's precision: the share of frames whose centre is within 20 pixels. */
  P: number;
  /** LaSOT's normalised precision: the same within 0.2 of the true box's width and height. */
  Pnorm: number;
  /** GOT-10k's mean IoU, and its shares of frames above an IoU of 0.5 and 0.75. */
  AO: number;
  SR50: number;
  SR75: number;
}

const THRESHOLDS = Array.from({ length: 21 }, (_, step) => step * 0.05);
const NEAR_PIXELS = 20;
const NEAR_SHARE = 0.2;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function compare(truth: Box, box: Box | null | undefined) {
  if (!box) return { overlap: 0, pixels: Infinity, share: Infinity };
  const [across, down] = [centre(box).x - centre(truth).x, centre(box).y - centre(truth).y];
  return {
    overlap: Math.min(iou(box, truth), 1),
    pixels: Math.hypot(across, down),
    share: Math.hypot(across / truth.width, down / truth.height),
  };
}

/**
 * Frames with no true box are not scored, and a missing box is a miss. As in GOT-10k, AO and SR leave out
 * the first frame, whose box the tracker was given.
 */
export function scoreSingleObject(
  truth: readonly (Box | null)[],
  boxes: readonly (Box | null | undefined)[],
): SingleObjectMetrics {
  const frames = truth.flatMap((box, index) => (box ? [compare(box, boxes[index])] : []));
  const overlaps = frames.map(({ overlap }) => overlap);
  const above = (values: number[], limit: number) => mean(values.map((value) => Number(value > limit)));
  return {
    AUC: mean(THRESHOLDS.map((threshold) => above(overlaps, threshold))),
    P: mean(frames.map(({ pixels }) => Number(pixels <= NEAR_PIXELS))),
    Pnorm: mean(frames.map(({ share }) => Number(share <= NEAR_SHARE))),
    AO: mean(overlaps.slice(1)),
    SR50: above(overlaps.slice(1), 0.5),
    SR75: above(overlaps.slice(1), 0.75),
  };
}
