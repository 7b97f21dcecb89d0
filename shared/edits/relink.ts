import type { Key, Path, Track } from "../project/records.ts";
import { extentOf } from "../project/track-facts.ts";
import { ALL_FRAMES, intersect, oneFrame, subtract, union, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import { decide } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { join, keep } from "./paths.ts";
import { newTrack, saveEdited, unlocked, withPath } from "./track-writing.ts";
import { count } from "./wording.ts";

/** A stretch of a track between cuts, and what it is joined to. */
interface Piece extends Range {
  track: Track;
  path: Path;
  /** Whether the track began with it, so that it has a claim to the track's ID. */
  leads: boolean;
  previous?: Piece;
  next?: Piece;
  fills?: boolean;
}

/** Cuts tracks into pieces and joins those anew, all at once, so that no join has to know of another. */
export function relink(draft: Draft, { cuts, joins }: EditOf<"relink">): Outcome {
  const keys = new Set([
    ...cuts.map(({ track }) => track),
    ...joins.flatMap(({ past, future }) => [past, future]),
  ]);
  const tracks = [...keys].map((key) => unlocked(draft, key));
  if (new Set(tracks.map(({ video }) => video)).size !== 1)
    throw new UserError("Choose tracks of one video.");
  const pieces = new Map(
    tracks.map((track) => [
      track.key,
      piecesOf(
        draft,
        track,
        cuts.filter((cut) => cut.track === track.key),
      ),
    ]),
  );

  for (const { past, last, future, first, fill } of joins) {
    const from = pieces.get(past)!.find((piece) => piece.last === last);
    const to = pieces.get(future)!.find((piece) => piece.first === first);
    if (!from || !to || from.next || to.previous || last >= first)
      throw new UserError(`There are no loose ends to join in frames ${last} and ${first}.`);
    [from.next, from.fills, to.previous] = [to, fill, from];
  }
  for (const own of pieces.values())
    own.forEach((piece, index) => noteDecisions(draft, piece, own[index + 1]));

  const chains = [...pieces.values()]
    .flat()
    .filter(({ previous }) => !previous)
    .map(chainFrom);
  const owners = chains.map(ownerOf);
  const spare = tracks.filter((track) => !owners.includes(track));
  const heirs = new Map<Key, Key>();
  chains.forEach((chain, index) => {
    const saved = saveChain(draft, chain, owners[index]);
    for (const { track, leads } of chain) if (leads) heirs.set(track.key, saved.key);
  });
  for (const { key } of spare) draft.remove("track", key);
  for (const note of draft.ofVideo("note", tracks[0]!.video))
    if (spare.some(({ key }) => key === note.track))
      draft.put("note", { ...note, track: heirs.get(note.track!) ?? null });
  return {
    title: `Linked ${count(tracks.length, "track")} anew`,
    select: [...new Set(heirs.values())].slice(0, 1),
  };
}

function piecesOf(draft: Draft, track: Track, cuts: EditOf<"relink">["cuts"]): Piece[] {
  const dropped = union(
    cuts
      .map(({ last, first }) => ({ first: last + 1, last: first - 1 }))
      .filter((gap) => gap.first <= gap.last),
  );
  const starts = [...new Set([1, ...cuts.map(({ first }) => first)])].sort((a, b) => a - b);
  return starts
    .map((first, index) => subtract([{ first, last: (starts[index + 1] ?? ALL_FRAMES.last) - 1 }], dropped))
    .filter((ranges) => intersect(track.spans, ranges).length > 0)
    .map((ranges, index) => {
      const path = keep(draft, track, ranges);
      return { ...extentOf(path), track, path, leads: index === 0 };
    });
}

function noteDecisions(draft: Draft, { track, path, next }: Piece, former: Piece | undefined): void {
  if (next === former) return;
  if (former) decide(draft, track.video, "different", path, former.path, former.first);
  if (next) decide(draft, track.video, "same", path, next.path, next.first);
}

function chainFrom(first: Piece): Piece[] {
  const chain = [first];
  for (let piece = first.next; piece; piece = piece.next) chain.push(piece);
  return chain;
}

/** As in a merge: an ID that a person set stays, and otherwise the earlier track's. */
function ownerOf(chain: Piece[]): Track | undefined {
  const claims = chain.filter(({ leads }) => leads).map(({ track }) => track);
  return claims.find(({ idChosen }) => idChosen) ?? claims[0];
}

function saveChain(draft: Draft, chain: Piece[], owner: Track | undefined): Track {
  const gaps = chain
    .flatMap(({ last, next, fills }) => (next && fills ? [{ first: last + 1, last: next.first - 1 }] : []))
    .filter(({ first, last }) => first <= last);
  const joined = join(chain.map(({ path }) => path));
  const path = { ...joined, spans: union([...joined.spans, ...gaps]) };
  const { video, label, attributes } = chain[0]!.track;
  const track = owner ? withPath(owner, path) : newTrack(draft, { video, label, attributes }, path);
  const inherited = chain.flatMap((piece) => (piece.leads ? piece.track.attributes : []));
  const merged = [...track.attributes, ...inherited].filter(
    ({ name }, index, all) => all.findIndex((other) => other.name === name) === index,
  );
  const changed = chain
    .filter(({ leads, previous }) => previous ?? !leads)
    .map(({ first }) => oneFrame(first));
  saveEdited(draft, { ...track, attributes: merged }, union([...gaps, ...changed]));
  return track;
}
