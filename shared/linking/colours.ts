import { SETTINGS } from "./settings.ts";
import { clarityOf, isClear, type Sighting } from "./sighting.ts";
import { mean, median } from "./statistics.ts";

/** The variance of each number of an appearance, within one track and between tracks. */
export interface ColourSpread {
  within: number[];
  between: number[];
}

/** A track's recent mean appearance, and how many clear sightings that is worth. */
export interface Colours {
  mean: number[];
  weight: number;
}

/** Neighbouring looks share their background and pose, so the spread is measured this many looks apart. */
const LAG = 3;
/** The share of the spread within a track that no amount of averaging removes. */
const LASTING_ERROR = 0.5;

/** Look-alike objects give a small spread between tracks, and colour then counts for little. */
export function fitColours(tracks: Sighting[][]): ColourSpread | null {
  const clear = tracks
    .map((track) => track.filter((at) => isClear(at) && at.detection.appearance))
    .filter((track) => track.length > LAG);
  if (clear.length < 2) return null;
  const spread: ColourSpread = { within: [], between: [] };
  clear[0]![0]!.detection.appearance!.forEach((_, i) => {
    const series = clear.map((track) => track.map(({ detection }) => detection.appearance![i]!));
    const changes = series.flatMap((values) =>
      values.slice(LAG).map((value, k) => (value - values[k]!) ** 2),
    );
    const middles = series.map(median);
    const overall = median(middles);
    spread.within.push(1 + mean(changes) / 2);
    spread.between.push(mean(middles.map((middle) => (middle - overall) ** 2)));
  });
  return spread;
}

export function addColours(before: Colours | undefined, at: Sighting, seconds: number): Colours | undefined {
  const seen = at.detection.appearance;
  if (!seen) return before;
  const own = clarityOf(at);
  if (!before) return { mean: seen, weight: own };
  const weight = own + before.weight * Math.exp(-seconds / SETTINGS.colourSeconds);
  return { mean: before.mean.map((old, i) => old + ((seen[i]! - old) * own) / weight), weight };
}

/** Log odds that two appearances are of one object and not of two. */
export function colourOdds(a: Colours, b: Colours, { within, between }: ColourSpread): number {
  const doubt = 1 / a.weight + 1 / b.weight + LASTING_ERROR;
  let narrower = 1;
  let further = 1;
  for (let i = 0; i < within.length; i++) {
    const squared = (a.mean[i]! - b.mean[i]!) ** 2;
    const same = within[i]! * doubt;
    const other = same + 2 * between[i]!;
    narrower *= other / same;
    further *= (4 + squared / same) / (4 + squared / other);
  }
  // The ratio of two of Student's t with four degrees of freedom.
  return SETTINGS.colourWeight * (0.5 * Math.log(narrower) - 2.5 * Math.log(further));
}
