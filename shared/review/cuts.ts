import { iou } from "../box.ts";
import { boxAt, frameBefore, frameFrom } from "../project/box-at.ts";
import type { Track } from "../project/records.ts";
import { extentOf, keyframesOf } from "../project/track-facts.ts";
import { holds, type Range } from "../range.ts";
import { framesIn, seenBox, strideOf } from "./sample.ts";
import type { Setting } from "./scene.ts";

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

export const hasHead = ({ last }: Cut): boolean => last > 0;
export const hasTail = ({ track, first }: Cut): boolean => first <= extentOf(track).last;

export function cutAt(track: Track, frame: number, { read }: Reading): Cut {
  let [last, first] = [frameBefore(track, frame), frameFrom(track, frame)];
  while (last !== null && !seenBox(track, last, read)) last = frameBefore(track, last);
  while (first !== null && !seenBox(track, first, read)) first = frameFrom(track, first + 1);
  return { track, last: last ?? 0, first: first ?? extentOf(track).last + 1 };
}

/** Looks are some frames apart. This finds the very frame, beside a look, at which the track pauses or moves most. */
export function changeBeside(track: Track, frame: number, way: 1 | -1, { video, read }: Reading): number {
  let [change, least] = [frame, Infinity];
  for (let step = 0; step < strideOf(video); step++) {
    const [near, far] = [frame + way * step, frame + way * (step + 1)];
    const beyond = seenBox(track, far, read);
    if (!beyond) return Math.max(near, far);
    const overlap = iou(boxAt(track, near, read)!, beyond);
    if (overlap < least) [change, least] = [Math.max(near, far), overlap];
  }
  return change;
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
