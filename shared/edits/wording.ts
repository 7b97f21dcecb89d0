import type { Track } from "../project/records.ts";
import { ALL_FRAMES, type Range } from "../range.ts";

export const count = (number: number, one: string, many = `${one}s`): string =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const nameTracks = (tracks: readonly Track[]): string =>
  tracks.length === 1 ? `track ${tracks[0]!.id}` : count(tracks.length, "track");

/** Such as " from frame 214", with its leading space; empty for all frames. */
export function nameRange({ first, last }: Range): string {
  if (first === last) return ` in frame ${first}`;
  if (last === ALL_FRAMES.last) return first === 1 ? "" : ` from frame ${first}`;
  return first === 1 ? ` up to frame ${last}` : ` in frames ${first}–${last}`;
}
