import { anchorOf } from "../../edits/decisions.ts";
import type { TrackEdit } from "../../edits/edit.ts";
import { boxAt } from "../../project/box-at.ts";
import type { Anchor, Track } from "../../project/records.ts";
import { stampOf } from "../../project/track-facts.ts";
import type { Range } from "../../range.ts";
import { cutAt, type Cut, type Reading } from "./cuts.ts";
import type { CropRow, Doubt, Fix } from "../doubt.ts";
import type { Context } from "./plan-link.ts";
import { framesIn } from "../scene/sample.ts";

/** How long before or after a cut each crop is. At the cut itself the object is often half hidden. */
const CROP_SECONDS = [0, 0.5, 1.5];
/** How much of the video is looped on each side of a doubt. */
const LOOP_SECONDS = 0.4;

/** A doubt's own part: all but what follows from it. */
export type Card = Omit<Doubt, "id" | "video" | "score" | "tracks" | "basis" | "ifLeft"> &
  Partial<Pick<Doubt, "ifLeft">>;

export function doubtOf(card: Card, score: number, { video, records }: Context): Doubt {
  const { kind, frame, anchors, fixes } = card;
  const place = anchors[0] ? [anchors[0].x, anchors[0].y].map(Math.round) : [];
  const involved = [
    ...fixes.flatMap(({ tracks }) => tracks),
    ...card.rows.flatMap(({ track, afterTrack }) => [track, afterTrack]),
  ];
  return {
    ifLeft: [],
    ...card,
    id: [kind, frame, ...place, ...fixes[0]!.tracks.slice(0, 2)].join(":"),
    video: video.key,
    score,
    tracks: fixes[0]!.tracks,
    basis: [...new Set(involved)].map((key) => ({ track: key, stamp: stampOf(records.get("track", key)!) })),
  };
}

export const fixOf = (title: string, tracks: readonly Track[], ...steps: TrackEdit[]): Fix => ({
  title,
  tracks: tracks.map(({ key }) => key),
  steps,
});

export const loopAround = (first: number, last: number, { video }: Reading): Range => ({
  first: Math.max(first - framesIn(LOOP_SECONDS, video), 1),
  last: Math.min(last + framesIn(LOOP_SECONDS, video), video.frames),
});

export const anchorAt = (track: Track, frame: number, { read }: Reading): Anchor =>
  anchorOf(boxAt(track, frame, read)!);

/** A few boxes from a frame on, or up to it, in frame order. None if the track has no box in that frame. */
export function placesFrom(track: Track, frame: number, way: 1 | -1, reading: Reading): Anchor[] {
  if (!boxAt(track, frame, reading.read)) return [];
  const frames = CROP_SECONDS.map((seconds) => {
    const offset = seconds && framesIn(seconds, reading.video);
    // The seen box that is nearest to that moment on the way there.
    return way > 0
      ? cutAt(track, frame + offset + 1, reading).last
      : cutAt(track, frame - offset, reading).first;
  });
  const own = frames.filter((other) => (other - frame) * way >= 0 && boxAt(track, other, reading.read));
  return [...new Set([frame, ...own])].sort((a, b) => a - b).map((other) => anchorAt(track, other, reading));
}

/** One track up to its cut, and the same or another from its cut on. */
export const rowAcross = (out: Cut, into: Cut, reading: Reading): CropRow => ({
  track: out.track.key,
  afterTrack: into.track.key,
  before: placesFrom(out.track, out.last, -1, reading),
  after: placesFrom(into.track, into.first, 1, reading),
});

export function nameDuration(frames: number, { video }: Reading): string {
  return frames < video.fps / 2
    ? `${frames} frame${frames === 1 ? "" : "s"}`
    : `${(frames / video.fps).toFixed(1)} s`;
}

/** Log odds from which colour is worth a mention. */
const TELLING_COLOURS = 0.7;

/** A sentence with its leading space, or nothing. */
export const nameColours = (odds: number): string =>
  Math.abs(odds) < TELLING_COLOURS ? "" : odds > 0 ? " Their colours match." : " Their colours differ.";
