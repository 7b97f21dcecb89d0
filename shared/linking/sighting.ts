import type { Detection } from "../detection.ts";

/** A box as the filter sees it: its centre, less the camera's motion, and the logarithms of its sides. */
export type Place = [x: number, y: number, logWidth: number, logHeight: number];

/** A frame that the detector looked at. */
export interface Look {
  /** Its position among the looks. */
  index: number;
  frame: number;
  seconds: number;
  sightings: Sighting[];
}

/** A detection, and its neighbours in the track that it now belongs to. */
export interface Sighting {
  look: Look;
  detection: Detection;
  place: Place;
  previous: Sighting | null;
  next: Sighting | null;
}

/** The sighting and those that follow it in its track. */
export function chainFrom(first: Sighting, limit = Infinity): Sighting[] {
  const chain: Sighting[] = [];
  for (let at: Sighting | null = first; at && chain.length < limit; at = at.next) chain.push(at);
  return chain;
}

export const tracksOf = (looks: Look[]): Sighting[][] =>
  looks.flatMap(({ sightings }) =>
    sightings.filter(({ previous }) => !previous).map((first) => chainFrom(first)),
  );
