import { iou, type Box } from "../../box.ts";
import type { Detection } from "../../detection.ts";
import { cosine, mixed, toUnitLength } from "../embeddings.ts";
import { match } from "../match.ts";
import { boxOf, correct, predict, startFilter, surpriseAt, type BoxFilter } from "./box-filter.ts";
import type { OnlineSettings } from "./settings.ts";

/** The 95% point of χ² with four degrees of freedom. */
const MAX_SURPRISE = 9.4877;
const MOTION_SHARE = 0.02;
const NEW_EMBEDDING_SHARE = 0.1;
/** The cost at which a pair is no better than none, in each round. */
const LIMITS = { appearance: 0.4, overlap: 0.5, unconfirmed: 0.7 };
const DUPLICATE_COST = 0.15;

export interface OnlineTrack {
  id: number;
  label: string;
  score: number;
  filter: BoxFilter;
  embedding: Float32Array;
  inSight: boolean;
  confirmed: boolean;
  /** Once lost for too long, it is never again kept while lost. */
  retired: boolean;
  firstFrame: number;
  lastFrame: number;
}

const withLastPixel = (box: Box): Box => ({ ...box, width: box.width + 1, height: box.height + 1 });

const overlapCost = (track: OnlineTrack, box: Box) =>
  1 - iou(withLastPixel(boxOf(track.filter)), withLastPixel(box));

function appearanceCost(track: OnlineTrack, detection: Detection): number {
  const surprise = surpriseAt(track.filter, detection);
  if (surprise > MAX_SURPRISE) return Infinity;
  const unlikeness = Math.max(1 - cosine(track.embedding, detection.embedding!), 0);
  return (1 - MOTION_SHARE) * unlikeness + MOTION_SHARE * surprise;
}

const ageOf = ({ firstFrame, lastFrame }: OnlineTrack) => lastFrame - firstFrame;

/** The tracker of JDE (Wang et al., 2020), as FairMOT and CSTrack run it, quirks included. */
export class OnlineTracker {
  active: OnlineTrack[] = [];
  lost: OnlineTrack[] = [];
  private frame = 0;
  private lastId = 0;

  constructor(
    private readonly settings: OnlineSettings,
    private readonly fps: number,
  ) {}

  /** Takes the next frame's detections, which have embeddings, and gives the tracks to show in it. */
  step(detections: Detection[]): OnlineTrack[] {
    this.frame++;
    const free = new Set(detections.filter(({ score }) => score > this.settings.threshold));
    const unconfirmed = this.active.filter(({ confirmed }) => !confirmed);
    const pool = [...this.active.filter(({ confirmed }) => confirmed), ...this.lost];
    for (const track of pool) track.filter = predict(track.filter, track.inSight);

    const unrecognised = this.pair(pool, free, appearanceCost, LIMITS.appearance).filter(
      ({ inSight }) => inSight,
    );
    const missed = this.pair(unrecognised, free, overlapCost, LIMITS.overlap);
    const unfounded = this.pair(unconfirmed, free, overlapCost, LIMITS.unconfirmed);
    for (const track of [...missed, ...unfounded]) track.inSight = false;

    const started = [...free].map((detection) => this.start(detection));
    const stillLost = this.lost.filter(({ inSight }) => !inSight);
    this.active = [...this.active, ...started, ...this.lost].filter(({ inSight }) => inSight);
    this.lost = [...stillLost, ...missed].filter(({ retired }) => !retired);
    // Retiring comes after the clearing, so a track has a second and one frame in which to come back.
    for (const track of stillLost) track.retired = this.frame - track.lastFrame > Math.floor(this.fps);
    this.dropDuplicates();
    return this.active.filter(({ confirmed }) => confirmed);
  }

  /** Gives each track its detection, which is then no longer free. Returns the tracks that got none. */
  private pair(tracks: OnlineTrack[], free: Set<Detection>, costOf: typeof appearanceCost, limit: number) {
    const offers = [];
    for (const left of tracks)
      for (const right of free) {
        const gain = limit - costOf(left, right);
        if (gain > 0) offers.push({ left, right, gain });
      }
    const chosen = new Set(match<OnlineTrack | Detection>(offers));
    for (const { left: track, right: detection } of offers.filter((offer) => chosen.has(offer))) {
      free.delete(detection);
      if (track.inSight) track.score = detection.score;
      track.filter = correct(track.filter, detection);
      track.embedding = toUnitLength(mixed(track.embedding, detection.embedding!, NEW_EMBEDDING_SHARE));
      track.inSight = track.confirmed = true;
      track.lastFrame = this.frame;
    }
    return tracks.filter(({ lastFrame }) => lastFrame < this.frame);
  }

  private start(detection: Detection): OnlineTrack {
    return {
      id: ++this.lastId,
      label: detection.label,
      score: detection.score,
      filter: startFilter(detection),
      embedding: detection.embedding!,
      inSight: true,
      confirmed: this.frame === 1 && this.settings.trustsFirstFrame,
      retired: false,
      firstFrame: this.frame,
      lastFrame: this.frame,
    };
  }

  /** Where an active and a lost track have nearly the same box, the older stays. */
  private dropDuplicates(): void {
    const dropped = new Set<OnlineTrack>();
    for (const active of this.active)
      for (const lost of this.lost)
        if (overlapCost(active, boxOf(lost.filter)) < DUPLICATE_COST)
          dropped.add(ageOf(active) > ageOf(lost) ? lost : active);
    this.active = this.active.filter((track) => !dropped.has(track));
    this.lost = this.lost.filter((track) => !dropped.has(track));
  }
}
