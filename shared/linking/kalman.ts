import { SETTINGS as S } from "./settings.ts";
import type { Place, Sighting } from "./sighting.ts";

/** How one coordinate behaves. Lengths are standard deviations, in object sizes. */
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
export type MotionModel = AxisModel[];

/** What is known of one coordinate. All but `position` is in object sizes. */
export interface Axis {
  position: number;
  velocity: number;
  positionVariance: number;
  covariance: number;
  velocityVariance: number;
}

export function startAxis(position: number, variance: number, { speed }: AxisModel): Axis {
  return { position, velocity: 0, positionVariance: variance, covariance: 0, velocityVariance: speed ** 2 };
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
    velocityVariance: axis.velocityVariance - axis.covariance ** 2 / total,
  };
}

/** What one side of a track, its past or its future, says of the object at a sighting. */
export interface Estimate {
  at: Sighting;
  axes: Axis[];
  /** The object's size in pixels. */
  size: number;
}

export const unitOf = (axis: number, size: number): number => (axis < 2 ? size : 1);
const sizeOf = (place: Place): number => Math.exp((place[2] + place[3]) / 2);

/** Takes in one more sighting. Time may run either way; velocities point the way it runs. */
export function observe(estimate: Estimate | undefined, at: Sighting, model: MotionModel): Estimate {
  const doubt = 1 + S.scoreNoise * (1 - at.detection.score);
  const size = estimate?.size ?? sizeOf(at.place);
  const seconds = estimate ? Math.abs(at.look.seconds - estimate.at.look.seconds) : 0;
  const axes = model.map((axisModel, i) => {
    const variance = (axisModel.noise * doubt) ** 2;
    if (!estimate) return startAxis(at.place[i]!, variance, axisModel);
    const unit = unitOf(i, size);
    return correctAxis(
      predictAxis(estimate.axes[i]!, seconds, unit, axisModel),
      at.place[i]!,
      variance,
      unit,
    );
  });
  return { at, axes, size: Math.exp((axes[2]!.position + axes[3]!.position) / 2) };
}

export function filter(sightings: Sighting[], model: MotionModel): Estimate[] {
  let estimate: Estimate | undefined;
  return sightings.map((sighting) => (estimate = observe(estimate, sighting, model)));
}

/** Log likelihood that a past and a future, both brought to one moment, are of the same object. */
export function agreement(past: Axis, future: Axis, unit: number, { speed }: AxisModel): number {
  const apart = (future.position - past.position) / unit;
  const faster = -future.velocity - past.velocity;
  const pp = past.positionVariance + future.positionVariance;
  const pv = past.covariance - future.covariance;
  const vv = past.velocityVariance + future.velocityVariance;
  const determinant = pp * vv - pv * pv;
  const pullOnPosition = (vv * apart - pv * faster) / determinant;
  const pullOnVelocity = (pp * faster - pv * apart) / determinant;
  const distance = apart * pullOnPosition + faster * pullOnVelocity;

  // Both sides started from the same guess at the velocity, which must count only once.
  const { covariance: c, velocityVariance: v } = past;
  const velocity = past.velocity + c * pullOnPosition + v * pullOnVelocity;
  const learned = speed ** 2 - v + (c * c * vv - 2 * c * v * pv + v * v * pp) / determinant;
  const surprise = Math.max(distance - velocity ** 2 / learned, 0);
  return (
    -0.5 * Math.log((determinant * learned) / speed ** 4) - ((S.tail + 1) / 2) * Math.log1p(surprise / S.tail)
  );
}

/** The best position from a past and a future, both brought to one moment. */
export function blend(past: Axis, future: Axis, unit: number): number {
  const apart = (future.position - past.position) / unit;
  const faster = -future.velocity - past.velocity;
  const pp = past.positionVariance + future.positionVariance;
  const pv = past.covariance - future.covariance;
  const vv = past.velocityVariance + future.velocityVariance;
  const pull =
    past.positionVariance * (vv * apart - pv * faster) + past.covariance * (pp * faster - pv * apart);
  return past.position + (unit * pull) / (pp * vv - pv * pv);
}
