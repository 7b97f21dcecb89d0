import { centre } from "../box.ts";
import { cosine, mixed } from "./embeddings.ts";
import { SETTINGS } from "./settings.ts";
import { clarityOf, isClear, type Look, type Sighting } from "./sighting.ts";
import { mean } from "./statistics.ts";

/** How this video's embeddings separate its objects, on the scale of `unlikeness`. */
export interface Separation {
  /** Halfway between one object and two. */
  boundary: number;
  /** Log odds for each unit from there. */
  slope: number;
  /** The log odds of a typical pair, which no pair exceeds. */
  limit: number;
}

/** A track's recent mean embedding, and how many clear sightings that is worth. */
export interface Likeness {
  mean: Float32Array;
  weight: number;
}

/** Fewer pairs could seem separated by chance. */
const FEWEST_PAIRS = 20;

/** The product of two means is the mean cosine of their members, so single sightings calibrate any track. */
const unlikeness = (a: Float32Array, b: Float32Array) => Math.log(Math.max(1 - cosine(a, b), 1e-6));

const hasClearEmbedding = (at: Sighting) => isClear(at) && at.detection.embedding !== undefined;

function distance({ detection: a }: Sighting, { detection: b }: Sighting): number {
  return Math.hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y);
}

/**
 * Sets each object against itself some time later, and against whoever else is then nearest to where it was.
 * So embeddings that only tell the place or the moment separate nothing. Null where they separate too little.
 */
export function fitSeparation(tracks: Sighting[][], stepSeconds: number): Separation | null {
  const clear = tracks.map((track) => track.filter(hasClearEmbedding));
  const clearIn = new Map<Look, Sighting[]>();
  for (const at of clear.flat()) clearIn.set(at.look, [...(clearIn.get(at.look) ?? []), at]);
  const same: number[] = [];
  const other: number[] = [];
  for (const track of clear) {
    const lag = Math.ceil(Math.min(SETTINGS.colourSeconds / stepSeconds, track.length / 2));
    for (const [index, later] of track.slice(lag).entries()) {
      const earlier = track[index]!;
      const others = clearIn.get(later.look)!.filter((at) => at !== later);
      if (others.length === 0) continue;
      const rival = others.reduce((a, b) => (distance(earlier, b) < distance(earlier, a) ? b : a));
      same.push(unlikeness(earlier.detection.embedding!, later.detection.embedding!));
      other.push(unlikeness(earlier.detection.embedding!, rival.detection.embedding!));
    }
  }
  if (same.length < FEWEST_PAIRS) return null;
  const [near, far] = [mean(same), mean(other)];
  const errors = [...same.map((value) => value - near), ...other.map((value) => value - far)];
  const variance = mean(errors.map((error) => error ** 2)) + 1e-4;
  if (!(far - near > SETTINGS.minSeparation * Math.sqrt(variance))) return null;
  const slope = (far - near) / variance;
  const limit = Math.min((slope * (far - near)) / 2, SETTINGS.maxEmbeddingOdds);
  return { boundary: (near + far) / 2, slope, limit };
}

export function addLikeness(
  before: Likeness | undefined,
  at: Sighting,
  seconds: number,
): Likeness | undefined {
  const seen = at.detection.embedding;
  if (!seen) return before;
  const own = clarityOf(at);
  if (!before) return { mean: seen, weight: own };
  const weight = own + before.weight * Math.exp(-seconds / SETTINGS.colourSeconds);
  return { mean: mixed(before.mean, seen, own / weight), weight };
}

/** Log odds that two likenesses are of one object and not of two. A faint or covered glimpse says little. */
export function likenessOdds(a: Likeness, b: Likeness, { boundary, slope, limit }: Separation): number {
  const odds = slope * (boundary - unlikeness(a.mean, b.mean));
  return Math.min(a.weight, b.weight, 1) * Math.min(Math.max(odds, -limit), limit);
}
