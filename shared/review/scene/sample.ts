import { boxAt, chunksAt } from "../../project/box-at.ts";
import type { ReadChunk, TrackBox } from "../../project/chunk.ts";
import type { Path, Video } from "../../project/records.ts";
import { intersect, type Range } from "../../range.ts";

/** Looks a second. More places a doubt more exactly, and takes longer. */
const LOOK_RATE = 8;
/** Slower video is taken for a time-lapse, as the linker takes it. */
const LOWEST_FPS = 2;

export const paceOf = (video: Pick<Video, "fps">): number => Math.max(video.fps, LOWEST_FPS);
export const strideOf = (video: Pick<Video, "fps">): number =>
  Math.max(1, Math.round(paceOf(video) / LOOK_RATE));
export const framesIn = (seconds: number, video: Pick<Video, "fps">): number =>
  Math.max(1, Math.round(seconds * paceOf(video)));

/** A track's box, unless it only bridges a gap between a model's boxes. Those between keyframes count as seen. */
export function seenBox(path: Path, frame: number, read: ReadChunk): TrackBox | null {
  const box = boxAt(path, frame, read);
  const isBridge = box?.source === "interpolated" && chunksAt(path, frame).every(({ scored }) => scored > 0);
  return isBridge ? null : box;
}

/** The look that a frame belongs to. Look N is at frame N times the stride. */
export const lookOf = (frame: number, stride: number): number => Math.round(frame / stride);

/** For each look in a range, the box nearest to it in time on which the object was seen. */
export function sampleBoxes(path: Path, range: Range, stride: number, read: ReadChunk): TrackBox[] {
  const boxes: TrackBox[] = [];
  for (const { first, last } of intersect(path.spans, [range]))
    for (let look = lookOf(first, stride); look <= lookOf(last, stride); look++) {
      const box = seenBox(path, Math.min(Math.max(look * stride, first), last), read);
      const isRepeat = boxes.length > 0 && lookOf(boxes.at(-1)!.frame, stride) === look;
      if (box && !isRepeat && box.width > 0 && box.height > 0) boxes.push(box);
    }
  return boxes;
}
