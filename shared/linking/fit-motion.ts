import { unitOf } from "./estimate.ts";
import { correctAxis, logLikelihood, predictAxis, startAxis, type AxisModel } from "./kalman.ts";
import { SETTINGS } from "./settings.ts";
import { doubtOf, placeOf, sizeOf, type Sighting } from "./sighting.ts";

/** A detector's errors last for a few frames, so closer sightings would make it seem too exact. */
const SPACING_SECONDS = 0.15;
const MOST_SAMPLES = 1500;
const LONGEST_PIECE = 100;
const FIGURES = ["noise", "drift", "speed", "persistence"] as const;

type Piece = { place: number[]; seconds: number; doubt: number; size: number }[];

/** The motion that best explains these tracks, drawn towards the prior one where they say little. */
export function fitMotion(tracks: Sighting[][], prior: AxisModel[], stepSeconds: number): AxisModel[] {
  const pieces = samplePieces(tracks, Math.max(1, Math.round(SPACING_SECONDS / stepSeconds)));
  // It grows with the samples, which are far from independent.
  const pull = 2 + 0.01 * pieces.flat().length;
  return prior.map((usual, axis) => {
    const fitted = maximise(
      usual,
      (model) =>
        pieces.reduce((sum, piece) => sum + likelihood(piece, axis, model), 0) -
        pull * FIGURES.reduce((sum, figure) => sum + Math.log(model[figure] / usual[figure]) ** 2, 0),
    );
    return { ...fitted, noise: fitted.noise * SETTINGS.fitMargin, drift: fitted.drift * SETTINGS.fitMargin };
  });
}

function samplePieces(tracks: Sighting[][], spacing: number): Piece[] {
  const pieces = tracks
    .map((track) => track.slice(0, LONGEST_PIECE * spacing).filter((_, index) => index % spacing === 0))
    .filter((piece) => piece.length >= 4);
  const every = Math.ceil(pieces.flat().length / MOST_SAMPLES);
  return pieces
    .filter((_, index) => index % every === 0)
    .map((piece) =>
      piece.map((at) => ({
        place: placeOf(at),
        seconds: at.look.seconds,
        doubt: doubtOf(at),
        size: sizeOf(at.detection),
      })),
    );
}

function likelihood(piece: Piece, i: number, model: AxisModel): number {
  let axis = startAxis(piece[0]!.place[i]!, (model.noise * piece[0]!.doubt) ** 2, model);
  let sum = 0;
  for (let k = 1; k < piece.length; k++) {
    const { place, seconds, doubt, size } = piece[k]!;
    const unit = unitOf(i, size);
    const variance = (model.noise * doubt) ** 2;
    axis = predictAxis(axis, seconds - piece[k - 1]!.seconds, unit, model);
    const total = axis.positionVariance + variance;
    sum += logLikelihood(((place[i]! - axis.position) / unit) ** 2 / total, total);
    axis = correctAxis(axis, place[i]!, variance, unit);
  }
  return sum;
}

/** Scales one figure at a time, by ever smaller factors. */
function maximise(start: AxisModel, merit: (model: AxisModel) => number): AxisModel {
  let [best, most] = [start, merit(start)];
  for (const step of [2, 2, 2, 1.4, 1.2])
    for (const figure of FIGURES)
      for (const factor of [step, 1 / step]) {
        const trial = { ...best, [figure]: best[figure] * factor };
        const own = merit(trial);
        if (own <= most) continue;
        [best, most] = [trial, own];
        break;
      }
  return best;
}
