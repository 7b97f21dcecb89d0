import type { Box } from "../../box.ts";
import type { DetectedFrame, Detection } from "../../detection.ts";
import { shiftFromBoxes } from "../../linking/camera-from-boxes.ts";
import { hasDarted } from "../../linking/darts.ts";
import { filter, observe, type Estimate, type Habits } from "../../linking/estimate.ts";
import { fitHabits } from "../../linking/link-neighbours.ts";
import { SETTINGS, USUAL_MOTION } from "../../linking/settings.ts";
import { connect, looksOf, type Look, type Sighting } from "../../linking/sighting.ts";
import { boxAt } from "../../project/box-at.ts";
import type { ReadChunk, TrackBox } from "../../project/chunk.ts";
import type { Anchor, Region, Track, Video } from "../../project/records.ts";
import { regionsAllow } from "../../project/regions.ts";
import { intersect, type Range } from "../../range.ts";
import { neighboursAmong } from "./neighbours.ts";
import { lookOf, paceOf, sampleBoxes, strideOf } from "./sample.ts";
import type { Work } from "../work.ts";

/** All that review reads of a video besides its tracks. */
export interface Setting {
  video: Video;
  read: ReadChunk;
  regions: readonly Region[];
  /** The colours of a box, where its picture has been read. */
  coloursOf: (place: Anchor) => number[] | undefined;
}

/** A track's box at one look, and what the track says of the object before and after it. */
export interface Glimpse {
  lane: Lane;
  index: number;
  box: TrackBox;
  at: Sighting;
  past: Estimate;
  future: Estimate;
  /** The glimpses of its look that are near it, itself included. */
  around: Glimpse[];
}

/** A track, as far as it lies in the scene. */
export interface Lane {
  /** Its place in the list of tracks that the scene was made from. */
  number: number;
  track: Track;
  glimpses: Glimpse[];
  /** Its box in each frame of the scene, from frame `first` on; nothing where it has none. */
  first: number;
  boxes: (TrackBox | undefined)[];
}

/** A stretch of video with its tracks in the linker's terms. */
export interface Scene {
  video: Video;
  range: Range;
  habits: Habits;
  lanes: Lane[];
  /** The glimpses of each look. */
  looks: Glimpse[][];
  /** For each look, those near a box. */
  near: ((box: Box) => Glimpse[])[];
}

/** What a box counts as where no model scored it. */
const UNSCORED = 0.9;
/** Objects dart where more than this share of the steps are sudden leaps. */
const DARTING_SHARE = 0.02;

/** Files without scores often hold 1 or -1 in their place. */
export const isScored = (box: TrackBox): box is TrackBox & { score: number } =>
  box.score !== null && box.score > 0 && box.score < 1;

export function* sceneOf(setting: Setting, tracks: readonly Track[], range: Range): Work<Scene> {
  const { video, read, regions, coloursOf } = setting;
  const stride = strideOf(video);
  const firstLook = lookOf(range.first, stride);
  const frames = Array.from(
    { length: lookOf(range.last, stride) - firstLook + 1 },
    (_, index): DetectedFrame => ({ frame: (firstLook + index) * stride, detections: [] }),
  );
  const samples: { box: TrackBox; look: number; place: number }[][] = [];
  for (const track of tracks) {
    const boxes = sampleBoxes(track, range, stride, read).filter(
      (box) => !box.ignore && (regions.length === 0 || regionsAllow(regions, box)),
    );
    samples.push(
      boxes.map((box) => {
        const look = lookOf(box.frame, stride) - firstLook;
        const place = frames[look]!.detections.push(detectionOf(box, track, coloursOf(box))) - 1;
        return { box, look, place };
      }),
    );
    yield;
  }

  const looks: Look[] = [];
  for (const frame of frames) {
    looks.push(
      Object.assign(looksOf([frame], { ...video, fps: paceOf(video) })[0]!, { index: looks.length }),
    );
    yield;
  }
  const chains = samples.map((own) => own.map(({ look, place }) => looks[look]!.sightings[place]!));
  for (const chain of chains) chain.slice(1).forEach((at, index) => connect(chain[index]!, at));
  const stepSeconds = stride / paceOf(video);
  yield* followCamera(looks, stepSeconds);
  const seen = chains.filter((chain) => chain.length > 0);
  const habits = { ...fitHabits(seen, stepSeconds), darts: leapSuddenly(seen) };

  const scene: Scene = { video, range, habits, lanes: [], looks: looks.map(() => []), near: [] };
  for (const [number, chain] of chains.entries()) {
    if (chain.length === 0) continue;
    const lane = laneOf(tracks[number]!, number, range, read);
    const [pasts, futures] = [filter(chain, habits), filter(chain.toReversed(), habits).reverse()];
    lane.glimpses = chain.map((at, index) => {
      const { box } = samples[number]![index]!;
      return { lane, index, box, at, past: pasts[index]!, future: futures[index]!, around: [] };
    });
    for (const glimpse of lane.glimpses) scene.looks[glimpse.at.look.index]!.push(glimpse);
    scene.lanes.push(lane);
    yield;
  }
  for (const glimpses of scene.looks) {
    const near = neighboursAmong(glimpses);
    for (const glimpse of glimpses) glimpse.around = near(glimpse.box);
    scene.near.push(near);
    yield;
  }
  return scene;
}

function laneOf(track: Track, number: number, range: Range, read: ReadChunk): Lane {
  const spans = intersect(track.spans, [range]);
  const { first } = spans[0]!;
  const boxes = Array.from(
    { length: spans.at(-1)!.last - first + 1 },
    (_, at) => boxAt(track, first + at, read) ?? undefined,
  );
  return { number, track, glimpses: [], first, boxes };
}

export function detectionOf(box: TrackBox, { label }: Track, appearance: number[] | undefined): Detection {
  const { x, y, width, height } = box;
  const score = isScored(box) ? Math.max(box.score, SETTINGS.minScore) : UNSCORED;
  return { x, y, width, height, score, label: String(label), appearance };
}

function* followCamera(looks: Look[], stepSeconds: number): Work<void> {
  const guess: Habits = { stepSeconds, motion: USUAL_MOTION, darts: false, colours: null, separation: null };
  let pasts = new Map<Sighting | null, Estimate>();
  for (const look of looks) {
    const { camera } = looks[look.index - 1] ?? look;
    const shift = shiftFromBoxes([...pasts.values()], look, guess);
    look.camera = { x: camera.x + shift.x, y: camera.y + shift.y };
    pasts = new Map(look.sightings.map((at) => [at, observe(pasts.get(at.previous), at, guess)]));
    yield;
  }
}

/** Whether objects often leap from rest. Steady speed, however high, is no dart. */
function leapSuddenly(chains: Sighting[][]): boolean {
  const steps = chains.flat().filter(({ look, next }) => next?.look.index === look.index + 1);
  const leaps = steps.filter((at) => at.previous && !hasDarted(at.previous, at) && hasDarted(at, at.next!));
  return leaps.length > 3 + DARTING_SHARE * steps.length;
}

/** The glimpse so many seconds along its lane, or the lane's end. Negative seconds go back. */
export function along({ lane, index }: Glimpse, seconds: number, { stepSeconds }: Habits): Glimpse {
  const steps = Math.sign(seconds) * Math.max(1, Math.round(Math.abs(seconds) / stepSeconds));
  return lane.glimpses[Math.min(Math.max(index + steps, 0), lane.glimpses.length - 1)]!;
}

export const before = ({ lane, index }: Glimpse): Glimpse | undefined => lane.glimpses[index - 1];
export const after = ({ lane, index }: Glimpse): Glimpse | undefined => lane.glimpses[index + 1];
export const secondsBetween = (from: Glimpse, to: Glimpse): number =>
  to.at.look.seconds - from.at.look.seconds;
export const looksBetween = (from: Glimpse, to: Glimpse): number => to.at.look.index - from.at.look.index;
