import { area, centre, sharedArea, type Point, type Size } from "../box.ts";
import type { DetectedFrame, Detection } from "../detection.ts";
import { SETTINGS } from "./settings.ts";

/** A box this near to the picture's edge, in its own sizes, may be entering or leaving. */
const EDGE_MARGIN = 0.1;

/** A frame that the detector looked at. */
export interface Look {
  /** Its position among the looks. */
  index: number;
  frame: number;
  seconds: number;
  /** The number of cuts so far. */
  scene: number;
  /** How far the scenery moved since the look before, where the pictures told. */
  shift: Point | undefined;
  /** How far the scenery has moved since the first look. */
  camera: Point;
  sightings: Sighting[];
}

/** A detection, and its neighbours in the track that it now belongs to. */
export interface Sighting {
  look: Look;
  detection: Detection;
  /** The detection's score, less where it may be a part of a better one. */
  score: number;
  /** The greatest share of it that a confident box overlaps. */
  covered: number;
  atEdge: boolean;
  previous: Sighting | null;
  next: Sighting | null;
  /** By how much its link to `next` beat the best other use of either end, in log odds. */
  lead: number;
  /** Whether a person has said something about it. */
  vouched: boolean;
  /** Whether its link to `next` is a person's, and so is never cut. */
  pinned: boolean;
  /** No track holds both a mark and its negative: a person has said that those are different objects. */
  marks: readonly number[];
}

const UNMARKED: readonly number[] = [];

export const isVouched = (track: Sighting[]): boolean => track.some(({ vouched }) => vouched);

export const isConfident = ({ score }: { score: number }): boolean => score > 0.5;

export const isClear = (at: Sighting): boolean => isConfident(at) && at.covered < 0.2;

/** How much its looks count. A covered box shows something else. */
export const clarityOf = ({ score, covered }: Sighting): number => score * (1.01 - covered) ** 2;

export const sizeOf = (box: Size): number => Math.sqrt(area(box));

export function looksOf(frames: DetectedFrame[], video: Size & { fps: number }): Look[] {
  let scene = 0;
  return frames.map(({ frame, detections, shift, cut }, index) => {
    if (cut) scene++;
    const seconds = frame / video.fps;
    const look: Look = { index, frame, seconds, scene, shift, camera: { x: 0, y: 0 }, sightings: [] };
    const kept = detections.filter(
      (box) => box.score >= SETTINGS.minScore && box.width > 0 && box.height > 0,
    );
    look.sightings = kept.map((detection) => sight(detection, kept, look, video));
    return look;
  });
}

function sight(detection: Detection, others: Detection[], look: Look, video: Size): Sighting {
  let covered = 0;
  let inBetter = 0;
  for (const other of others) {
    // A bag or a bicycle is no duplicate of its owner, and does not hide them.
    if (other === detection || other.label !== detection.label) continue;
    const share = sharedArea(detection, other) / area(detection);
    if (isConfident(other)) covered = Math.max(covered, share);
    if (other.score > detection.score) inBetter = Math.max(inBetter, share);
  }
  const { x, y, width, height } = detection;
  const margin = Math.min(x, y, video.width - x - width, video.height - y - height);
  const score = detection.score * (1 - SETTINGS.duplicatePenalty * inBetter);
  const atEdge = margin < EDGE_MARGIN * sizeOf(detection);
  return {
    look,
    detection,
    score,
    covered,
    atEdge,
    previous: null,
    next: null,
    vouched: false,
    lead: 0,
    pinned: false,
    marks: UNMARKED,
  };
}

/** A box as the filter sees it: its centre, less the camera's motion, and the logarithms of its sides. */
export function placeOf({ detection, look }: Sighting): number[] {
  const { x, y } = centre(detection);
  return [x - look.camera.x, y - look.camera.y, Math.log(detection.width), Math.log(detection.height)];
}

/** How many times the usual error its box may have. */
export const doubtOf = ({ score, covered }: Sighting): number =>
  1 + SETTINGS.weakNoise * (1 - score) + SETTINGS.coveredNoise * covered;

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

/** Links two sightings, in place of the links that they had on those sides. */
export function connect(from: Sighting, to: Sighting): void {
  if (from.next) from.next.previous = null;
  if (to.previous) to.previous.next = null;
  from.next = to;
  from.lead = 0;
  to.previous = from;
}

export function discard(sightings: Sighting[]): void {
  for (const sighting of sightings) {
    const { previous, next, look } = sighting;
    if (previous) previous.next = null;
    if (next) next.previous = null;
    look.sightings.splice(look.sightings.indexOf(sighting), 1);
  }
}

/** Seconds times score above neutral: below 0 for a track that is probably false. */
export const evidenceFor = (track: Sighting[], stepSeconds: number): number =>
  stepSeconds * track.reduce((sum, { score }) => sum + score - SETTINGS.neutralScore, 0);
