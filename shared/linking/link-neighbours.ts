import { shiftFromBoxes } from "./camera-from-boxes.ts";
import { fitColours } from "./colours.ts";
import { objectsDart } from "./darts.ts";
import type { Habits } from "./estimate.ts";
import { fitMotion } from "./fit-motion.ts";
import { fitSeparation } from "./likeness.ts";
import { relink } from "./relink.ts";
import { FAST_MOTION, USUAL_MOTION } from "./settings.ts";
import { evidenceFor, isConfident, tracksOf, type Look, type Sighting } from "./sighting.ts";

/** Where more than this share of the confident boxes find no neighbour, objects must be faster than usual. */
const MOST_ALONE = 0.15;

/** Links each look to the next while following the camera, and learns from those pieces how objects behave. */
export function linkNeighbours(looks: Look[], stepSeconds: number): Habits {
  const guess: Habits = { stepSeconds, motion: USUAL_MOTION, darts: false, colours: null, separation: null };
  linkAfresh(looks, guess);
  const confident = looks.flatMap(({ sightings }) => sightings.filter(isConfident));
  if (confident.filter(({ previous, next }) => !previous && !next).length > MOST_ALONE * confident.length) {
    guess.motion = FAST_MOTION;
    linkAfresh(looks, guess);
  }
  const pieces = tracksOf(looks).filter((track) => evidenceFor(track, stepSeconds) > 0);
  return { ...fitHabits(pieces, stepSeconds, guess.motion), darts: objectsDart(looks) };
}

/** How objects glide and look, going by pieces of their tracks. */
export const fitHabits = (
  pieces: Sighting[][],
  stepSeconds: number,
  prior = USUAL_MOTION,
): Omit<Habits, "darts"> => ({
  stepSeconds,
  motion: fitMotion(pieces, prior, stepSeconds),
  colours: fitColours(pieces),
  separation: fitSeparation(pieces, stepSeconds),
});

function linkAfresh(looks: Look[], habits: Habits): void {
  for (const { sightings } of looks)
    for (const sighting of sightings) sighting.previous = sighting.next = null;
  relink(looks, habits, 0, (look, pasts) => {
    const { camera } = looks[look.index - 1] ?? look;
    const shift = look.shift ?? shiftFromBoxes(pasts, look, habits);
    look.camera = { x: camera.x + shift.x, y: camera.y + shift.y };
  });
}
