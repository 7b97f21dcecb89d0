import type { Size } from "../box.ts";
import type { DetectedFrame } from "../detection.ts";
import { strideOf, usualStride } from "./detection-rate.ts";
import { linkNeighbours } from "./link-neighbours.ts";
import { looksOf, placeOf, sizeOf, tracksOf, type Sighting } from "./sighting.ts";
import { quantile } from "./statistics.ts";

/** From one kept look to the next, this share of the objects must move by less than so much of their size. */
const SLOW = { share: 0.99, move: 0.5 };

function moveBetween(from: Sighting, to: Sighting): number {
  const [a, b] = [placeOf(from), placeOf(to)];
  return Math.hypot(a[0]! - b[0]!, a[1]! - b[1]!) / sizeOf(to.detection);
}

/** An object that is too fast to be linked at all shows no move, so most sightings must show one. */
function objectsAreSlow(tracks: Sighting[][], every: number): boolean {
  const moves = tracks.flatMap((track) =>
    track.slice(every).map((at, index) => moveBetween(track[index]!, at)),
  );
  return moves.length > tracks.flat().length / 2 && quantile(moves, SLOW.share) < SLOW.move;
}

/** Every so many looks, the last, and those on both sides of a cut. Each has the shifts since the one kept before. */
function thinned(frames: DetectedFrame[], every: number): DetectedFrame[] {
  const kept: DetectedFrame[] = [];
  let [x, y] = [0, 0];
  for (const [index, look] of frames.entries()) {
    [x, y] = [x + (look.shift?.x ?? 0), y + (look.shift?.y ?? 0)];
    const next = frames[index + 1];
    if (index % every !== 0 && next && !next.cut && !look.cut) continue;
    kept.push({ ...look, shift: look.shift && { x, y } });
    [x, y] = [0, 0];
  }
  return kept;
}

/**
 * About `framesPerSecond` of the looks where objects glide slowly, and otherwise all. The box of an object that slips
 * behind something is wrong in the same way on look after look, and many such looks would pass for certainty.
 */
export function withoutSpareLooks(
  frames: DetectedFrame[],
  video: Size & { fps: number },
  framesPerSecond: number,
): DetectedFrame[] {
  const stride = usualStride(frames);
  const every = Math.floor(strideOf(video.fps, framesPerSecond) / stride);
  if (every < 2) return frames;
  const looks = looksOf(frames, video);
  const { darts } = linkNeighbours(looks, stride / video.fps);
  return !darts && objectsAreSlow(tracksOf(looks), every) ? thinned(frames, every) : frames;
}
