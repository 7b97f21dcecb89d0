import { affinity } from "../../linking/affinity.ts";
import { colourOdds } from "../../linking/colours.ts";
import type { Estimate, Habits } from "../../linking/estimate.ts";
import { along, isScored, secondsBetween, type Glimpse, type Scene } from "../scene/scene.ts";

/** Below these log odds, one link is as hopeless as another. */
const HOPELESS = -25;

/** Near to the value itself around 0, and its logarithm far from there, so that no cue can swamp the rest. */
export const squash = Math.asinh;

export const heldAffinity = (past: Glimpse, future: Glimpse, habits: Habits): number =>
  Math.max(affinity(past.past, future.future, habits), HOPELESS);

/** Log odds from colour alone; 0 without pictures. */
export const colourLikeness = (past: Estimate, future: Estimate, { colours }: Habits): number =>
  colours && past.colours && future.colours ? colourOdds(past.colours, future.colours, colours) : 0;

/** How far a future is from where a past was heading, and the reverse, in object sizes. */
export function misses(from: Glimpse, to: Glimpse) {
  const seconds = secondsBetween(from, to);
  const size = Math.sqrt(from.past.size * to.future.size);
  const [x, y] = [0, 1].map((axis) => {
    const [past, future] = [from.past.axes[axis]!, to.future.axes[axis]!];
    return { apart: (future.position - past.position) / size, was: past.velocity, is: -future.velocity };
  }) as [Offset, Offset];
  const off = (speed: (axis: Offset) => number) =>
    Math.hypot(x.apart - speed(x) * seconds, y.apart - speed(y) * seconds);
  return {
    apart: off(() => 0),
    forward: off(({ was }) => was),
    backward: off(({ is }) => is),
    between: off(({ was, is }) => (was + is) / 2),
    vertical: Math.abs(y.apart),
    turn: Math.hypot(x.was - x.is, y.was - y.is),
    speed: (Math.hypot(x.was, y.was) + Math.hypot(x.is, y.is)) / 2,
  };
}

type Offset = Record<"apart" | "was" | "is", number>;

/** The change of the logarithm of the width (axis 2) or height (axis 3). */
export const growth = (from: Glimpse, to: Glimpse, axis: 2 | 3): number =>
  to.future.axes[axis]!.position - from.past.axes[axis]!.position;

/** How unsure the model was of a box; 0 where none scored it. */
export const doubt = ({ box }: Glimpse): number => (isScored(box) ? 1 - box.score : 0);

/** How well an object is seen at a glimpse, and over the second on one side of it. */
export function sideCues(glimpse: Glimpse, way: 1 | -1, habits: Habits): number[] {
  const { lane, index, at, box } = glimpse;
  const far = along(glimpse, way, habits);
  const stretch = lane.glimpses.slice(Math.min(index, far.index), Math.max(index, far.index) + 1);
  const average = (value: (glimpse: Glimpse) => number) =>
    stretch.reduce((sum, own) => sum + value(own), 0) / stretch.length;
  const seen = way < 0 ? index + 1 : lane.glimpses.length - index;
  return [
    at.covered,
    average((own) => own.at.covered),
    doubt(glimpse),
    average(doubt),
    +at.atEdge,
    Math.log(Math.min(seen * habits.stepSeconds, 4)),
    squash(5 * Math.log(box.height / far.box.height)),
    squash(5 * Math.log(box.width / far.box.width)),
  ];
}

/** How far inside the picture a box is, and will be in a second on its course, in its own sizes. */
export function edgeCues({ box, past, future }: Glimpse, way: 1 | -1, { video }: Scene): number[] {
  const { axes, size } = way > 0 ? past : future;
  const inside = (seconds: number) => {
    const x = box.x + box.width / 2 + axes[0]!.velocity * size * seconds;
    const y = box.y + box.height / 2 + axes[1]!.velocity * size * seconds;
    return squash(Math.min(x, y, video.width - x, video.height - y, 4 * size) / size);
  };
  return [inside(0), inside(1)];
}
