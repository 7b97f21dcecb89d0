import { iou, type Box } from "../../box.ts";
import { median } from "../../linking/statistics.ts";
import { boxAt, frameBefore, frameFrom } from "../../project/box-at.ts";
import type { Track } from "../../project/records.ts";
import { extentOf, keyframesOf } from "../../project/track-facts.ts";
import { holds, type Range } from "../../range.ts";
import { framesIn, seenBox, strideOf } from "../scene/sample.ts";
import type { Setting } from "../scene/scene.ts";

export type Reading = Pick<Setting, "video" | "read">;

/** The last frame in which a track is seen before a cut, or 0, and the first after it, or one past its end. */
export interface Cut {
  track: Track;
  last: number;
  first: number;
}

/** What is left beyond a cut is dropped if it is this short, or lies on the other track for at most the longer time. */
const SCRAP_SECONDS = { any: 0.2, shared: 3 };
const SHARED_IOU = 0.4;
/** A lurch within this time of a weak step, and so many times the usual, is where the object changed. */
const LURCH = { seconds: 0.3, times: 4 };

export const hasHead = ({ last }: Cut): boolean => last > 0;
export const hasTail = ({ track, first }: Cut): boolean => first <= extentOf(track).last;

export function cutAt(track: Track, frame: number, { read }: Reading): Cut {
  let [last, first] = [frameBefore(track, frame), frameFrom(track, frame)];
  while (last !== null && !seenBox(track, last, read)) last = frameBefore(track, last);
  while (first !== null && !seenBox(track, first, read)) first = frameFrom(track, first + 1);
  return { track, last: last ?? 0, first: first ?? extentOf(track).last + 1 };
}

/** How far the step from the second box to the third is from the steps around it, in pixels. 0 where one is missing. */
export function lurchOf([a, b, c, d]: (Box | null | undefined)[]): number {
  if (!a || !b || !c || !d) return 0;
  const off = (side: keyof Box) => c[side] - b[side] - (b[side] - a[side] + d[side] - c[side]) / 2;
  return Math.hypot(off("x"), off("y"), off("width"), off("height"));
}

/** Looks are some frames apart. This finds the very frame, near a look, at which the track pauses or lurches. */
export function changeBeside(track: Track, frame: number, way: 1 | -1, { video, read }: Reading): number {
  const stride = strideOf(video);
  const steps = Array.from({ length: stride }, (_, step) => frame + way * step + +(way > 0));
  const pause = steps.find((to) => !seenBox(track, way > 0 ? to : to - 1, read));
  if (pause !== undefined) return pause;

  const reach = stride + framesIn(LURCH.seconds, video);
  const boxes = Array.from({ length: 2 * reach + 4 }, (_, at) =>
    seenBox(track, frame - reach - 2 + at, read),
  );
  const lurches = boxes
    .slice(3)
    .map((_, at) => ({ to: frame - reach + at, size: lurchOf(boxes.slice(at, at + 4)) }));
  const plain = LURCH.times * (median(lurches.map(({ size }) => size)) + 1);
  const [greatest] = lurches
    .filter(({ to, size }) => size > plain || steps.includes(to))
    .sort((a, b) => b.size - a.size);
  return greatest!.to;
}

/** Whether a track's end is nothing of its own: a few frames, or a second box on the other's object. */
export function isScrap(track: Track, end: Range, other: Track, { video, read }: Reading): boolean {
  const frames = end.last - end.first + 1;
  if (frames > framesIn(SCRAP_SECONDS.shared, video) || keyframesOf(track).some((frame) => holds(end, frame)))
    return false;
  let [sum, count] = [0, 0];
  for (let frame = end.first; frame <= end.last; frame++) {
    const [own, others] = [boxAt(track, frame, read), boxAt(other, frame, read)];
    if (own) [sum, count] = [sum + (others ? iou(own, others) : 0), count + 1];
  }
  return sum > SHARED_IOU * count || (count <= framesIn(SCRAP_SECONDS.any, video) && !track.vouched);
}
