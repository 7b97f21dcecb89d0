import { assign } from "../assignment.ts";
import { reunionOdds } from "./affinity.ts";
import { filter, type Estimate, type Habits } from "./estimate.ts";
import { areKeptApart } from "./pin-decisions.ts";
import { connect, evidenceFor, isVouched, type Look, type Sighting } from "./sighting.ts";

/** Where more of the evidence than this has no room among the counted objects, the count is wrong. */
const MOST_SURPLUS = 0.1;
/** Tracks are joined this many at a time, so that time grows in proportion to their number. */
const BLOCK = 200;
/** Each of the counted objects is expected to show, so a new one is likelier than any return. */
const NEWCOMER_ODDS = 1000;

/**
 * Makes at most `count` tracks, by dropping the weakest where too many are seen at once, and by joining across
 * gaps of any length. Null where the count is unknown, already met, or plainly contradicted by the video.
 */
export function fitToCount(
  tracks: Sighting[][],
  count: number,
  looks: Look[],
  habits: Habits,
): Sighting[][] | null {
  if (count === 0 || tracks.length <= count) return null;
  const pieces = withRoom(tracks, count, looks, habits);
  if (!pieces) return null;
  pieces.sort((a, b) => a[0]!.look.index - b[0]!.look.index);

  const usualLength = pieces.flat().length / count;
  const objects: Chain[] = [];
  for (let start = 0; start < pieces.length; start += BLOCK) {
    const block = pieces.slice(start, start + BLOCK).map((piece) => chainOf(piece, habits));
    const ends = [...objects, ...block];
    const rows = ends.length + Math.max(count - objects.length, 0);
    const cost = Float64Array.from({ length: rows * block.length }, (_, cell) => {
      const [end, start] = [ends[Math.floor(cell / block.length)], block[cell % block.length]!];
      if (!end) return -NEWCOMER_ODDS;
      const odds = reunionOdds(end.past, start.future, habits);
      // Where some unlikely join has to be made, that of a scrap does the least harm.
      return odds > 0
        ? -odds
        : -odds * Math.sqrt(Math.min(end.length, start.length, usualLength) / usualLength);
    });
    const followers = assign(rows, block.length, cost);
    const objectOf = new Map(objects.map((object) => [object, object]));
    for (const [column, piece] of block.entries()) {
      const object = objectOf.get(ends[followers.indexOf(column)]!);
      const joins = object && !areKeptApart(object.past.marks, piece.future.marks);
      if (joins) extend(object, piece);
      else objects.push(piece);
      objectOf.set(piece, joins ? object : piece);
    }
  }
  return objects.map(({ pieces }) => pieces.flat());
}

interface Chain {
  pieces: Sighting[][];
  /** In sightings. */
  length: number;
  past: Estimate;
  future: Estimate;
}

const chainOf = (piece: Sighting[], habits: Habits): Chain => ({
  pieces: [piece],
  length: piece.length,
  past: filter(piece, habits).at(-1)!,
  future: filter(piece.toReversed(), habits).at(-1)!,
});

function extend(object: Chain, { pieces, length, past, future }: Chain): void {
  connect(object.past.at, future.at);
  object.pieces.push(...pieces);
  object.length += length;
  object.past = { ...past, marks: [...object.past.marks, ...past.marks] };
}

/** The parts of the tracks that fit when the strongest go first, or null where too much does not. */
function withRoom(tracks: Sighting[][], count: number, looks: Look[], habits: Habits): Sighting[][] | null {
  const evidence = (track: Sighting[]) => evidenceFor(track, habits.stepSeconds);
  const total = (some: Sighting[][]) => some.reduce((sum, track) => sum + evidence(track), 0);
  const present = new Int32Array(looks.length);
  const across = (from: Sighting, to: Sighting) => present.subarray(from.look.index, to.look.index + 1);
  const isFull = (from: Sighting, to: Sighting) => across(from, to).some((others) => others >= count);

  const ranked = tracks
    .map((track) => ({ track, vouched: isVouched(track), strength: evidence(track) }))
    .sort((a, b) => +b.vouched - +a.vouched || b.strength - a.strength);
  const kept = ranked.flatMap(({ track, vouched }) => {
    const parts: Sighting[][] = [];
    for (const at of track) {
      const last = parts.at(-1)?.at(-1);
      if (last && (vouched || !isFull(last, at))) parts.at(-1)!.push(at);
      else if (vouched || !isFull(at, at)) parts.push([at]);
    }
    const real = parts.filter((part) => vouched || evidence(part) > 0);
    for (const part of real) across(part[0]!, part.at(-1)!).forEach((_, index, span) => span[index]!++);
    return real;
  });
  return total(kept) < (1 - MOST_SURPLUS) * total(tracks) ? null : kept;
}
