import { SETTINGS } from "./settings.ts";

/**
 * How one coordinate behaves: its velocity wanders about zero, alike whichever way time runs.
 * Lengths are standard deviations, in object sizes.
 */
export interface AxisModel {
  /** The detector's error. */
  noise: number;
  /** Aimless wander in a second. */
  drift: number;
  /** Usual speed, a second. */
  speed: number;
  /** Seconds for which a speed is kept up. */
  persistence: number;
}

/** What is known of one coordinate. All but `position` is in object sizes, each `unit` of the position long. */
export interface Axis {
  position: number;
  velocity: number;
  positionVariance: number;
  covariance: number;
  velocityVariance: number;
}

export function startAxis(position: number, variance: number, { speed }: AxisModel): Axis {
  return {
    position,
    velocity: 0,
    positionVariance: variance,
    covariance: 0,
    velocityVariance: speed * speed,
  };
}

export function predictAxis(axis: Axis, seconds: number, unit: number, model: AxisModel): Axis {
  const { drift, speed, persistence } = model;
  const kept = Math.exp(-seconds / persistence);
  const reach = persistence * (1 - kept);
  const spread = speed * speed;
  return {
    position: axis.position + axis.velocity * reach * unit,
    velocity: axis.velocity * kept,
    positionVariance:
      axis.positionVariance +
      reach * (2 * axis.covariance + reach * axis.velocityVariance) +
      spread * persistence * (2 * seconds - reach * (3 - kept)) +
      drift * drift * seconds,
    covariance: kept * (axis.covariance + reach * axis.velocityVariance) + spread * reach * (1 - kept),
    velocityVariance: kept * kept * axis.velocityVariance + spread * (1 - kept * kept),
  };
}

export function correctAxis(axis: Axis, position: number, variance: number, unit: number): Axis {
  const total = axis.positionVariance + variance;
  const error = position - axis.position;
  return {
    position: axis.position + (axis.positionVariance / total) * error,
    velocity: axis.velocity + ((axis.covariance / total) * error) / unit,
    positionVariance: (axis.positionVariance * variance) / total,
    covariance: (axis.covariance * variance) / total,
    velocityVariance: axis.velocityVariance - (axis.covariance * axis.covariance) / total,
  };
}

/** Log likelihood of an error, given as its square over its variance. Student's t, less a constant. */
export const logLikelihood = (surprise: number, variance: number): number =>
  -0.5 * (Math.log(variance) + (SETTINGS.errorTail + 1) * Math.log(1 + surprise / SETTINGS.errorTail));

/** How a past and a future, both brought to one moment, differ. The future's velocity points back in time. */
function compare(past: Axis, future: Axis, unit: number) {
  const apart = (future.position - past.position) / unit;
  const faster = -future.velocity - past.velocity;
  const pp = past.positionVariance + future.positionVariance;
  const pv = past.covariance - future.covariance;
  const vv = past.velocityVariance + future.velocityVariance;
  const determinant = pp * vv - pv * pv;
  const onPosition = (vv * apart - pv * faster) / determinant;
  const onVelocity = (pp * faster - pv * apart) / determinant;
  return {
    pp,
    pv,
    vv,
    determinant,
    onPosition,
    onVelocity,
    distance: apart * onPosition + faster * onVelocity,
  };
}

/** Log likelihood that a past and a future, both brought to one moment, are of the same object. */
export function agreement(past: Axis, future: Axis, unit: number, { speed }: AxisModel): number {
  const { pp, pv, vv, determinant, onPosition, onVelocity, distance } = compare(past, future, unit);
  // Both sides started from the same guess at the velocity, which must count only once.
  const { covariance: c, velocityVariance: v } = past;
  const spread = speed * speed;
  const velocity = past.velocity + c * onPosition + v * onVelocity;
  const learned = spread - v + (c * c * vv - 2 * c * v * pv + v * v * pp) / determinant;
  const surprise = Math.max(distance - (velocity * velocity) / learned, 0);
  return logLikelihood(surprise, (determinant * learned) / (spread * spread));
}

/** The best position from a past and a future, both brought to one moment. */
export function blend(past: Axis, future: Axis, unit: number): number {
  const { onPosition, onVelocity } = compare(past, future, unit);
  return past.position + unit * (past.positionVariance * onPosition + past.covariance * onVelocity);
}
