import type { AxisModel } from "./kalman.ts";

/** Gains and costs are log odds. Scores are calibrated ones. */
export const SETTINGS = {
  /** Weaker detections are ignored. Lower carries tracks further into occlusions, with more stray boxes. */
  minScore: 0.1,
  /** A detection above this speaks for its track being real, and one below against. Higher drops faint objects. */
  neutralScore: 0.3,
  /** Seconds times score above neutral that a track needs. Higher drops more false tracks, and brief true ones. */
  minEvidence: 0.2,
  /** Share of its score that a box loses inside a better one. Higher drops more duplicates, and hidden objects. */
  duplicatePenalty: 0.6,

  /** Longest absence that is bridged, in seconds. Longer joins more tracks, and more wrong ones. */
  maxGapSeconds: 4,
  /** A link that leads its rivals by this much is seldom cut again. Lower links faster, and leaves more swaps. */
  safeLead: 5,
  /** Seconds between the cuts of such links. */
  safeCutSeconds: 0.3,
  /** What it costs to end a track, or to start one. Higher gives fewer, longer and less pure tracks. */
  endCost: 4.5,
  /** How much cheaper that is at the picture's edge. Higher breaks tracks that linger there. */
  edgeRelief: 1,
  /** How much cheaper it is for weak detections. Higher leaves them out of good tracks. */
  weakRelief: 1,
  /** The cost of one missed look, and of each doubling of the gap. Higher prefers any box to none. */
  missCost: 1,
  gapCost: 1,
  /** How much cheaper a gap is where the object goes behind another. */
  hiddenRelief: 0.5,
  /** The cost of a change of class. Higher splits a car that is sometimes called a truck. */
  labelCost: 2,

  /** How much less exact a weak box is, and a covered one. Higher leans on motion more in crossings. */
  weakNoise: 1,
  coveredNoise: 1,
  /** Degrees of freedom of the errors. Fewer forgives wild boxes and sharp turns, and separates objects less. */
  errorTail: 6,
  /** Fitted errors are widened by this, since the first tracks hold only the easy links. */
  fitMargin: 1.6,

  /** The weight of colour against motion. Higher joins across longer gaps, and breaks where the light changes. */
  colourWeight: 0.3,
  /** Seconds over which a track's colours and embeddings are averaged. */
  colourSeconds: 2,
  /** Standard deviations by which embeddings must separate objects to count. Lower lets chance in. */
  minSeparation: 1,
  /** The most that embeddings say for or against a link. Higher joins look-alikes, and breaks where one turns. */
  maxEmbeddingOdds: 5,
  /** The share of its looks that counts for an object that darts, and so changes its pose and its background. */
  dartingLooksWeight: 0.35,
  /** The cost of a link that only nearness and colour support. Lower rejoins more half-hidden objects, and strangers. */
  recognitionCost: 9.5,
};

/** How the centre's x and y and the logarithms of width and height behave, until the video shows better. */
export const USUAL_MOTION: AxisModel[] = [
  { noise: 0.05, drift: 0.05, speed: 0.8, persistence: 4 },
  { noise: 0.05, drift: 0.05, speed: 0.25, persistence: 4 },
  { noise: 0.1, drift: 0.1, speed: 0.08, persistence: 4 },
  { noise: 0.05, drift: 0.05, speed: 0.08, persistence: 4 },
];

/** The same for a video in which the usual motion leaves many objects unlinked, such as traffic from above. */
export const FAST_MOTION: AxisModel[] = USUAL_MOTION.map((usual, axis) => ({
  ...usual,
  speed: axis < 2 ? 3 : 0.3,
}));
