import { area, clip, rounded, sharedArea, type Box, type Size } from "../box.ts";
import { boxAt } from "./box-at.ts";
import type { ReadChunk, TrackBox } from "./chunk.ts";
import type { Key, Label, Track } from "./records.ts";

export interface PlacedBox {
  track: Track;
  box: TrackBox;
}

/** The boxes of a frame under their labels' conventions: what the stage shows and what an export writes. */
export function frameBoxes(
  { video, labels, read }: { video: Size; labels: ReadonlyMap<Key, Label>; read: ReadChunk },
  tracks: readonly Track[],
  frame: number,
): PlacedBox[] {
  const placed: PlacedBox[] = [];
  for (const track of tracks) {
    const box = boxAt(track, frame, read);
    if (!box) continue;
    // Only here, so that a cut between keyframes stores the exact box and moves no other.
    if (box.source === "interpolated") Object.assign(box, rounded(box));
    if (!labels.get(track.label)?.clipped) placed.push({ track, box });
    else {
      const inside = clip(box, video);
      if (inside) placed.push({ track, box: { ...box, ...inside } });
    }
  }
  return placed;
}

/**
 * The share of a box that is inside the picture and not behind a nearer one. The nearer of two boxes is
 * the one whose bottom edge is lower, as for objects that stand on the ground.
 */
export function estimateVisibility(box: Box, others: readonly PlacedBox[], picture: Size): number {
  const inside = clip(box, picture);
  if (!inside) return 0;
  const bottom = box.y + box.height;
  const covers: Box[] = [];
  for (const { box: other } of others)
    if (other.y + other.height > bottom && sharedArea(other, inside) > 0) covers.push(other);
  return uncoveredArea(inside, covers) / area(box);
}

/** Cuts the box into upright strips at each cover's sides, so that overlapping covers count once. */
function uncoveredArea(box: Box, covers: Box[]): number {
  if (covers.length === 0) return area(box);
  covers.sort((a, b) => a.y - b.y);
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const inner = covers.flatMap(({ x, width }) => [x, x + width]).filter((x) => x > box.x && x < right);
  let [left, free] = [box.x, 0];
  for (const side of [...inner.sort((a, b) => a - b), right]) {
    const middle = (left + side) / 2;
    // Every cover reaches below the box, so the highest one hides the rest of the strip.
    const highest = covers.find(({ x, width }) => x <= middle && middle < x + width);
    free += (side - left) * Math.max(0, Math.min(highest?.y ?? bottom, bottom) - box.y);
    left = side;
  }
  return free;
}
