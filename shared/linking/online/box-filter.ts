import { centre, type Box } from "../../box.ts";
import { correctAxis, type Axis } from "../kalman.ts";

/**
 * DeepSORT's filter of a box's centre, aspect ratio and height, with a frame as its unit of time.
 * All its noise is diagonal, so each of the four is filtered by itself.
 */
export type BoxFilter = Axis[];

const ASPECT = 2;
const HEIGHT = 3;

/** Standard deviations: a share of the height for lengths, and a plain number for the aspect ratio. */
const NOISE = {
  firstPosition: { length: 1 / 10, aspect: 0.01 },
  firstVelocity: { length: 1 / 16, aspect: 1e-5 },
  position: { length: 1 / 20, aspect: 0.01 },
  velocity: { length: 1 / 160, aspect: 1e-5 },
  detector: { length: 1 / 20, aspect: 0.1 },
};

const varianceOf = (kind: keyof typeof NOISE, axis: number, height: number) =>
  (axis === ASPECT ? NOISE[kind].aspect : NOISE[kind].length * height) ** 2;

const heightOf = (filter: BoxFilter) => filter[HEIGHT]!.position;

const measure = (box: Box) => [centre(box).x, centre(box).y, box.width / box.height, box.height];

export function boxOf(filter: BoxFilter): Box {
  const [x = 0, y = 0, aspect = 0, height = 0] = filter.map(({ position }) => position);
  return { x: x - (aspect * height) / 2, y: y - height / 2, width: aspect * height, height };
}

export const startFilter = (box: Box): BoxFilter =>
  measure(box).map((position, i) => ({
    position,
    velocity: 0,
    positionVariance: varianceOf("firstPosition", i, box.height),
    covariance: 0,
    velocityVariance: varianceOf("firstVelocity", i, box.height),
  }));

/** One frame on. An object that is out of sight stops growing. */
export const predict = (filter: BoxFilter, inSight: boolean): BoxFilter =>
  filter.map(({ position, velocity, positionVariance, covariance, velocityVariance }, i) => {
    if (i === HEIGHT && !inSight) velocity = 0;
    return {
      position: position + velocity,
      velocity,
      positionVariance:
        positionVariance + 2 * covariance + velocityVariance + varianceOf("position", i, heightOf(filter)),
      covariance: covariance + velocityVariance,
      velocityVariance: velocityVariance + varianceOf("velocity", i, heightOf(filter)),
    };
  });

export const correct = (filter: BoxFilter, box: Box): BoxFilter =>
  measure(box).map((seen, i) =>
    correctAxis(filter[i]!, seen, varianceOf("detector", i, heightOf(filter)), 1),
  );

/** The squared Mahalanobis distance of a detection. */
export const surpriseAt = (filter: BoxFilter, box: Box): number =>
  measure(box).reduce((sum, seen, i) => {
    const { position, positionVariance } = filter[i]!;
    return sum + (seen - position) ** 2 / (positionVariance + varianceOf("detector", i, heightOf(filter)));
  }, 0);
