import type { Track } from "../../shared/project/records.ts";
import { countFrames, extentOf, isChecked, meanScore } from "../../shared/project/track-facts.ts";
import { rangeAt } from "../../shared/range.ts";
import { captionOf, type Scene } from "../state/scene.ts";

interface Viewpoint {
  frame: number;
  hidden: ReadonlySet<number>;
}

export const FILTERS = {
  "All tracks": () => true,
  "In this frame": (track, { frame }) => rangeAt(track.spans, frame) !== undefined,
  "Not checked": (track) => !isChecked(track),
  Checked: isChecked,
  "With gaps": ({ spans }) => spans.length > 1,
  "Not edited": ({ vouched }) => !vouched,
  Locked: ({ locked }) => locked,
  Hidden: ({ key }, { hidden }) => hidden.has(key),
} satisfies Record<string, (track: Track, viewpoint: Viewpoint) => boolean>;

export const ORDERS = {
  "By ID": ({ id }) => id,
  "By start": (track) => extentOf(track).first,
  "Shortest first": ({ spans }) => countFrames(spans),
  "Weakest first": (track) => meanScore(track) ?? 1,
} satisfies Record<string, (track: Track) => number>;

export interface Query {
  search: string;
  filter: keyof typeof FILTERS;
  order: keyof typeof ORDERS;
}

/** Each word of the search must start the ID, or be in the label, the roster name or an attribute's value. */
export function findTracks(scene: Scene, { search, filter, order }: Query, viewpoint: Viewpoint): Track[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const textOf = (track: Track) =>
    [
      captionOf(scene, track),
      scene.labels.get(track.label)?.name,
      ...[...track.attributes, ...track.states].map(({ value }) => value),
    ]
      .join("\n")
      .toLowerCase();
  return scene.tracks
    .filter(
      (track) =>
        FILTERS[filter](track, viewpoint) &&
        words.every((word) => `${track.id}`.startsWith(word) || textOf(track).includes(word)),
    )
    .map((track) => ({ track, rank: ORDERS[order](track) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ track }) => track);
}
