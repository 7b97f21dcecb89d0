import { dartLikelihood, hasDarted } from "./darts.ts";
import { cosine } from "./embeddings.ts";
import { match } from "./match.ts";
import { SETTINGS } from "./settings.ts";
import { connect, discard, isClear, tracksOf, type Look, type Sighting } from "./sighting.ts";

/** The log likelihood of a dart of about one and a half lengths. */
const LONGEST_DART = -5.4;
/** A dart blurs an object for this many looks, in which it may have two boxes or none. */
const BLURRED_LOOKS = 2;
/** How much more alike two tracks must be when crossed over, as a sum of two cosines. Lower lets chance swap them. */
const SWAP_MARGIN = 1;
const FEWEST_EMBEDDINGS = 5;

const isWithinDart = (from: Sighting, to: Sighting) =>
  from.look.scene === to.look.scene && dartLikelihood(from, to) > LONGEST_DART;

/** Joins a track that ends in the open to one that starts there at that moment, though the two may overlap. */
function joinLooseEnds(looks: Look[]): void {
  const tracks = tracksOf(looks).filter((track) => track.length > 4 * BLURRED_LOOKS);
  const starts = new Set(tracks.map(([first]) => first!));
  const offers = tracks.flatMap((track) => {
    const left = track.at(-1)!;
    const { index } = left.look;
    return looks
      .slice(Math.max(index + 1 - BLURRED_LOOKS, 0), index + 2 + BLURRED_LOOKS)
      .flatMap(({ sightings }) => sightings.filter((start) => starts.has(start)))
      .filter((right) => !left.atEdge && !right.atEdge && right.detection.label === left.detection.label)
      .filter((right) => isWithinDart(left, right))
      .map((right) => ({ left, right, gain: dartLikelihood(left, right) - LONGEST_DART }));
  });
  for (const { left, right } of match(offers)) {
    let last = left;
    while (last.look.index >= right.look.index) {
      const doubled = last;
      last = last.previous!;
      discard([doubled]);
    }
    connect(last, right);
  }
}

/** The mean embedding of a track's next seconds from here, in one direction. */
function likenessFrom(first: Sighting, step: "previous" | "next"): Float32Array | undefined {
  const seen: Float32Array[] = [];
  for (let at: Sighting | null = first; at; at = at[step]) {
    if (Math.abs(at.look.seconds - first.look.seconds) > SETTINGS.colourSeconds) break;
    if (isClear(at) && at.detection.embedding) seen.push(at.detection.embedding);
  }
  if (seen.length < FEWEST_EMBEDDINGS) return undefined;
  return seen[0]!.map((_, channel) => seen.reduce((sum, one) => sum + one[channel]!, 0) / seen.length);
}

function looksSwapped(a: Sighting, b: Sighting): boolean {
  const [pastA, pastB] = [a, b].map((at) => likenessFrom(at, "previous"));
  const [futureA, futureB] = [a, b].map((at) => likenessFrom(at.next!, "next"));
  if (!pastA || !pastB || !futureA || !futureB) return false;
  const asLinked = cosine(pastA, futureA) + cosine(pastB, futureB);
  return cosine(pastA, futureB) + cosine(pastB, futureA) > asLinked + SWAP_MARGIN;
}

/** Crosses two tracks over where one of them darts or vanishes near the other, and their embeddings clearly say so. */
function undoSwaps(looks: Look[]): void {
  const crossing = new Set<Sighting>();
  for (const look of looks) {
    for (const at of look.sightings) {
      if (at.previous) crossing.delete(at.previous);
      if (at.next) crossing.add(at);
    }
    for (const a of crossing) {
      const next = a.next!;
      if (next.look.index !== look.index + 1 || (a.look === look && !hasDarted(a, next))) continue;
      const b = [...crossing].find(
        (b) => b !== a && isWithinDart(a, b.next!) && isWithinDart(b, next) && looksSwapped(a, b),
      );
      if (!b) continue;
      connect(a, b.next!);
      connect(b, next);
    }
  }
}

/**
 * For objects that dart. A dart changes an object's pose, so one link's looks say little, and are given little
 * weight. But an object in the open does not vanish, and seconds of embeddings do tell two objects apart.
 */
export function mendDarts(looks: Look[], trustsEmbeddings: boolean): void {
  joinLooseEnds(looks);
  if (trustsEmbeddings) undoSwaps(looks);
}
