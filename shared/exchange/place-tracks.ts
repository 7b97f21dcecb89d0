import type { Draft } from "../edits/draft.ts";
import { mergePaths } from "../edits/merge-paths.ts";
import { keep, without } from "../edits/paths.ts";
import { putTrack, unlocked, withPath } from "../edits/track-writing.ts";
import { count } from "../edits/wording.ts";
import type { Key, Track } from "../project/records.ts";
import { countFrames, nextId } from "../project/track-facts.ts";
import { ALL_FRAMES, intersect, union, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import { matchByOverlap } from "./match-by-overlap.ts";

/**
 * What becomes of the tracks that a video has. They stay, and an incoming track joins the one with its ID
 * (`join`), the one that its boxes overlap (`stitch`) or none (`renumber`); or they go (`replace`).
 */
export const EXISTING = ["renumber", "join", "stitch", "replace"] as const;
export type Existing = (typeof EXISTING)[number];

export interface Placing {
  video: Key;
  /** Needed where an ID is in use. */
  existing?: Existing;
  /** Takes only these frames. With `replace`, only these are replaced, and tracks are stitched at both ends. */
  range?: Range;
}

/** A track that is not in the project yet. Its ID is null where the file gave none. */
export type Incoming = Omit<Track, "id"> & { id: number | null };

export interface Placed {
  tracks: number;
  boxes: number;
  /** On whatever had to differ. */
  notes: string[];
  /** For each incoming track that was taken, the track that now has its boxes. */
  homes: Map<Key, Key>;
}

const LISTED_IDS = 8;

export function placeTracks(draft: Draft, incoming: Incoming[], { video, existing, range }: Placing): Placed {
  const { name, fps } = draft.need("video", video);
  // A dataset or a colleague's project also lists videos that nobody has annotated there.
  const replaces = existing === "replace" && incoming.length > 0;
  const replaced = replaces ? clear(draft, video, range ?? ALL_FRAMES) : 0;
  const present = draft.ofVideo("track", video);
  const holders = new Map(present.map((track) => [track.id as number | null, track]));
  const near = range
    ? { first: range.first - Math.ceil(fps), last: range.last + Math.ceil(fps) }
    : ALL_FRAMES;
  const stitches = existing === "stitch" || existing === "replace";
  const overlapping = stitches ? matchByOverlap(draft.read, present, incoming, near) : undefined;
  const partnerOf = ({ key, id }: Incoming) =>
    existing === "join" ? holders.get(id) : overlapping?.get(key);

  const taken = incoming
    .map((track) => (range ? { ...track, ...keep(draft, track, [range]) } : track))
    .filter(({ spans }) => spans.length > 0);
  const colliding = taken.filter((track) => !partnerOf(track) && holders.has(track.id));
  if (colliding.length > 0 && !existing)
    throw new UserError(
      `${name} already has ${count(colliding.length, "track")} with an ID that this file uses, such as ${colliding[0]!.id}. ` +
        "Choose with --existing: renumber the file's tracks, join those with the same ID, stitch those that overlap, or replace all tracks.",
    );

  let fresh = taken.reduce((next, { id }) => Math.max(next, (id ?? 0) + 1), nextId(present));
  const homes = new Map<Key, Key>();
  const [joined, renumbered]: [string[], string[]] = [[], []];
  let [shared, loose] = [0, 0];
  for (const track of taken) {
    const partner = partnerOf(track);
    homes.set(track.key, (partner ?? track).key);
    if (partner) {
      shared += absorb(draft, unlocked(draft, partner.key), track);
      joined.push(track.id === partner.id ? `${track.id}` : `${track.id ?? "a box"} → ${partner.id}`);
    } else if (track.id !== null && !holders.has(track.id)) draft.put("track", { ...track, id: track.id });
    else {
      if (track.id === null) loose++;
      else renumbered.push(`${track.id} → ${fresh}`);
      draft.put("track", { ...track, id: fresh++, idChosen: false });
    }
  }
  const notes = [
    replaced > 0 && `This replaced ${range ? "those frames of " : ""}${count(replaced, "track")}.`,
    existing === "replace" &&
      !replaces &&
      present.length > 0 &&
      "There were no boxes to import, so no track was replaced.",
    joined.length > 0 &&
      `${count(joined.length, "track")} joined ${stitches ? "by overlap" : "by ID"}: ${listed(joined)}.`,
    shared > 0 &&
      `Both had a box in ${count(shared, "place")}. There a drawn box beat an imported one, that beat a tracked one, and on a tie the project's own stayed.`,
    renumbered.length > 0 &&
      `${count(renumbered.length, "track")} whose ID was taken got a new one: ${listed(renumbered)}.`,
    loose > 0 && `${count(loose, "box", "boxes")} without an ID became a track each.`,
  ];
  const boxes = taken.reduce((sum, { spans }) => sum + countFrames(spans), 0);
  return { tracks: taken.length, boxes, notes: notes.filter((note) => note !== false), homes };
}

const listed = (items: string[]) =>
  items.slice(0, LISTED_IDS).join(", ") +
  (items.length > LISTED_IDS ? ` and ${items.length - LISTED_IDS} more` : "");

/** Returns how many tracks had boxes in the range. */
function clear(draft: Draft, video: Key, range: Range): number {
  const tracks = draft.ofVideo("track", video).filter(({ spans }) => intersect(spans, [range]).length > 0);
  for (const track of tracks)
    putTrack(draft, withPath(unlocked(draft, track.key), without(draft, track, [range])));
  return tracks.length;
}

/** Returns the number of frames in which both had a box. */
function absorb(draft: Draft, own: Track, other: Incoming): number {
  const { path } = mergePaths(draft, own, other);
  const checked = union([...path.checked, ...intersect(own.checked, other.checked)]);
  const added = other.attributes.filter(({ name }) => !own.attributes.some((known) => known.name === name));
  const track = { ...own, vouched: own.vouched || other.vouched, attributes: [...own.attributes, ...added] };
  draft.put("track", withPath(track, { ...path, checked }));
  return countFrames(intersect(own.spans, other.spans));
}
