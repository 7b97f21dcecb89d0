import { addColours, type ColourSpread, type Colours } from "./colours.ts";
import { hasDarted } from "./darts.ts";
import { correctAxis, predictAxis, startAxis, type Axis, type AxisModel } from "./kalman.ts";
import { addLikeness, type Likeness, type Separation } from "./likeness.ts";
import { doubtOf, placeOf, type Sighting } from "./sighting.ts";

/** How the objects of one video behave. */
export interface Habits {
  /** The usual time between looks. */
  stepSeconds: number;
  /** One for each coordinate of `placeOf`. */
  motion: AxisModel[];
  darts: boolean;
  /** Null where nothing is known of colours. */
  colours: ColourSpread | null;
  /** Null where there are no embeddings, or they do not tell the objects apart. */
  separation: Separation | null;
}

/** What one side of a track, its past or its future, says of the object at a sighting. */
export interface Estimate {
  at: Sighting;
  axes: Axis[];
  /** The object's size in pixels. */
  size: number;
  colours: Colours | undefined;
  likeness: Likeness | undefined;
  /** Those of all its sightings. */
  marks: readonly number[];
}

/** The centre is in pixels. The sides are logarithms, and so in object sizes already. */
export const unitOf = (axis: number, size: number): number => (axis < 2 ? size : 1);

/** Takes in one more sighting. Time may run either way; velocities point the way it runs. */
export function observe(before: Estimate | undefined, at: Sighting, habits: Habits): Estimate {
  const place = placeOf(at);
  const doubt = doubtOf(at);
  const moving = before && !(habits.darts && hasDarted(before.at, at));
  const axes = habits.motion.map((model, i) => {
    const variance = (model.noise * doubt) ** 2;
    if (!moving) return startAxis(place[i]!, variance, model);
    const unit = unitOf(i, before.size);
    const seconds = Math.abs(at.look.seconds - before.at.look.seconds);
    return correctAxis(predictAxis(before.axes[i]!, seconds, unit, model), place[i]!, variance, unit);
  });
  return {
    at,
    axes,
    size: Math.exp((axes[2]!.position + axes[3]!.position) / 2),
    colours: habits.colours ? addColours(before?.colours, at, habits.stepSeconds) : undefined,
    likeness: habits.separation ? addLikeness(before?.likeness, at, habits.stepSeconds) : undefined,
    marks: at.marks.length > 0 || !before ? [...(before?.marks ?? []), ...at.marks] : before.marks,
  };
}

export function filter(sightings: Sighting[], habits: Habits): Estimate[] {
  let estimate: Estimate | undefined;
  return sightings.map((sighting) => (estimate = observe(estimate, sighting, habits)));
}
