import { iou, mix, type Box } from "../../box.ts";
import { anchorOf } from "../../edits/decisions.ts";
import { intersect } from "../../range.ts";
import { framesIn, strideOf } from "../scene/sample.ts";
import type { Lane, Scene } from "../scene/scene.ts";
import type { SuspicionOf } from "./suspicion.ts";
import type { Work } from "../work.ts";

/** Half the lengths of the excursions that are looked for. The shortest is one frame. */
const HALF_SECONDS = [0, 0.15, 0.4, 0.8];
/** A box has left its course below this overlap with where it should be. */
const ASTRAY_IOU = 0.45;
/** The course must hold this well on both sides. Lower takes turns and darts for drift. */
const STEADY_IOU = 0.6;

type Drift = SuspicionOf<"drift">;

/** Boxes that leave a steady course and come back to it. */
export function* suspectDrift(scene: Scene): Work<Drift[]> {
  const drifts: Drift[] = [];
  for (const lane of scene.lanes) {
    const isReviewed = ({ last, first }: Drift) =>
      lane.glimpses.some(({ box }) => box.frame >= last - strideOf(scene.video) && box.frame <= first);
    drifts.push(...excursionsOf(lane, scene).filter(isReviewed));
    yield;
  }
  // When the camera jolts, every box leaves its course.
  const isJolt = ({ last, first }: Drift) =>
    drifts.filter((other) => other.last < first && other.first > last).length > 2;
  return drifts.filter((drift) => !isJolt(drift));
}

function excursionsOf({ track, number, first: start, boxes: all }: Lane, { range, video }: Scene): Drift[] {
  const found: Drift[] = [];
  for (const span of intersect(track.spans, [range])) {
    const boxes = all.slice(span.first - start, span.last - start + 1);
    for (const half of new Set(HALF_SECONDS.map((seconds) => framesIn(seconds, video))))
      for (let at = 2 * half; at < boxes.length - 2 * half; at += Math.ceil(half / 3)) {
        const [from, middle, to] = [boxes[at - half]!, boxes[at]!, boxes[at + half]!];
        const overlap = iou(middle, mix(from, to, 0.5));
        if (overlap > ASTRAY_IOU || !isSteady(boxes[at - 2 * half]!, from, to, boxes[at + 2 * half]!))
          continue;
        if (found.some(({ last, first }) => last < to.frame && first > from.frame)) continue;
        const spot = { lane: number, box: anchorOf(middle) };
        found.push({ kind: "drift", spot, last: from.frame, first: to.frame, likelihood: 0.6 - overlap });
      }
  }
  return found;
}

const isSteady = (earliest: Box, from: Box, to: Box, latest: Box) =>
  iou(from, mix(earliest, latest, 0.25)) > STEADY_IOU && iou(to, mix(earliest, latest, 0.75)) > STEADY_IOU;
