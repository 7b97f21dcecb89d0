/** A packet at which decoding can begin. */
export interface Keyframe {
  packet: number;
  /** The first frame that decoding from here gives whole. */
  frame: number;
  /** Where the packet lies in the file, and its length: what it is recognised by after a seek. */
  position: number;
  bytes: number;
  /** In the stream's units; null where the file gives none. */
  time: number | null;
}

/** Which packet of a video file holds each frame. It is plain data, so that it can be cached. */
export interface FrameIndex {
  /** For each packet in stored order, the frame that it holds; 0 where it presents none. */
  frameOfPacket: number[];
  keyframes: Keyframe[];
  frames: number;
  fps: number;
  /** Each frame's seconds from the first. Null where they are evenly spaced, or the file does not say. */
  times: number[] | null;
  cutOff: boolean;
}

/** The place in `keyframes` of the last one at or before the frame, or -1. */
export function keyframeBefore(keyframes: Keyframe[], frame: number): number {
  let [low, high] = [0, keyframes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyframes[middle]!.frame <= frame) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
