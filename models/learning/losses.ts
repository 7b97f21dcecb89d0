import { nn, numpy as np } from "@jax-js/jax";
import type { HeadOutputs } from "./heads.ts";

/** Where FairMOT starts the logarithms of the two tasks' uncertainties. */
export const FIRST_UNCERTAINTY = { detection: -1.85, identity: -1.05 };

const TINY = 1e-4;

/** What the heads should give, with the channels last. */
export type Targets<T> = {
  /** 1 at each centre, falling to 0 around it. */
  heat: T;
  /** 0 where it is not known what a cell shows, and else 1. */
  known: T;
  edges: T;
  offset: T;
  /** How much a cell's box counts. */
  boxWeight: T;
  /** For each embedding, 1 for its track and 0 for the others. */
  identity: T;
};

/** Trained with the heads, and not needed afterwards. */
export interface Judges {
  /** [channels, tracks] */
  classifierWeight: np.Array;
  classifierBias: np.Array;
  detectionUncertainty: np.Array;
  identityUncertainty: np.Array;
}

export type Losses<T> = Record<"heat" | "size" | "offset" | "detection" | "identity" | "total", T>;

/** The focal loss of CenterNet, which forgives heat near a centre. */
function focalLoss(logits: np.Array, target: np.Array, known: np.Array): np.Array {
  const heat = np.clip(nn.sigmoid(logits), TINY, 1 - TINY);
  const cold = np.subtract(1, heat.ref);
  const isCentre = np.equal(target.ref, 1);
  const missed = np.square(cold.ref).mul(np.log(heat.ref));
  const farness = np.square(np.square(np.subtract(1, target)));
  const imagined = farness.mul(np.square(heat)).mul(np.log(cold));
  const sum = np.where(isCentre.ref, missed, imagined).mul(known).sum();
  return sum.neg().div(np.maximum(isCentre.astype(np.float32).sum(), 1));
}

function meanError(given: np.Array, target: np.Array, weight: np.Array): np.Array {
  const count = weight.ref.sum().mul(given.shape.at(-1)!).add(TINY);
  return np.abs(given.sub(target)).mul(weight).sum().div(count);
}

function identityLoss(embedding: np.Array, target: np.Array, weight: np.Array, bias: np.Array): np.Array {
  const scale = Math.SQRT2 * Math.log(bias.size - 1);
  const length = np.sqrt(np.square(embedding.ref).sum(-1, { keepdims: true }).add(1e-12));
  const logits = np.matmul(embedding.div(length).mul(scale), weight).add(bias);
  return nn.logSoftmax(logits, -1).mul(target.ref).sum().neg().div(np.maximum(target.sum(), 1));
}

const balanced = (loss: np.Array, uncertainty: np.Array) =>
  np.exp(uncertainty.ref.neg()).mul(loss).add(uncertainty).sum();

/** FairMOT's losses. It consumes every array that it is given. */
export function losses(
  given: HeadOutputs<np.Array>,
  target: Targets<np.Array>,
  judges: Judges,
): Losses<np.Array> {
  const heat = focalLoss(given.heat, target.heat, target.known);
  const size = meanError(given.edges, target.edges, target.boxWeight.ref);
  const offset = meanError(given.offset, target.offset, target.boxWeight);
  const detection = heat.ref.add(size.ref.mul(0.1)).add(offset.ref);
  const identity = identityLoss(
    given.embedding,
    target.identity,
    judges.classifierWeight,
    judges.classifierBias,
  );
  const total = balanced(detection.ref, judges.detectionUncertainty)
    .add(balanced(identity.ref, judges.identityUncertainty))
    .mul(0.5);
  return { heat, size, offset, detection, identity, total };
}
