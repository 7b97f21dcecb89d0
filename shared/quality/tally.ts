import type { Key, Track } from "../project/records.ts";
import { countFrames, isChecked, keyframesOf } from "../project/track-facts.ts";
import { intersect, union, type Range } from "../range.ts";

export interface Tally {
  tracks: number;
  checkedTracks: number;
  boxes: number;
  checkedBoxes: number;
  keyframes: number;
}

/** A box is checked by a mark on its track or on its frame. */
export function tally(tracks: readonly Track[], checkedFrames: readonly Range[]): Tally {
  const sums = { tracks: tracks.length, checkedTracks: 0, boxes: 0, checkedBoxes: 0, keyframes: 0 };
  for (const track of tracks) {
    const checked = intersect(track.spans, union([...track.checked, ...checkedFrames]));
    sums.checkedTracks += +isChecked({ ...track, checked });
    sums.boxes += countFrames(track.spans);
    sums.checkedBoxes += countFrames(checked);
    sums.keyframes += keyframesOf(track).length;
  }
  return sums;
}

export const countBoxes = (tracks: readonly Track[]): number =>
  tracks.reduce((sum, { spans }) => sum + countFrames(spans), 0);

export const ofLabel = (tracks: readonly Track[], label: Key): Track[] =>
  tracks.filter((track) => track.label === label);

/** How many of the tracks are in the picture at the middle of each of so many equal parts of the video. */
export function crowding(tracks: readonly Track[], frames: number, parts: number): Float32Array {
  const counts = new Float32Array(parts + 1);
  const partOf = (frame: number) => Math.min(parts, Math.round(((frame - 1) / frames) * parts));
  for (const { spans } of tracks)
    for (const { first, last } of spans) {
      counts[partOf(first)]!++;
      counts[partOf(last + 1)]!--;
    }
  for (let part = 1; part < parts; part++) counts[part]! += counts[part - 1]!;
  return counts.subarray(0, parts);
}
