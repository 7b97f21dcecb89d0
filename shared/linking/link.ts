import { sharedArea, type Size } from "../box.ts";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import { holds, type Range } from "../range.ts";
import { shiftFromBoxes } from "./camera-from-boxes.ts";
import { fitColours } from "./colours.ts";
import { isTangled, objectsDart } from "./darts.ts";
import type { Habits } from "./estimate.ts";
import { fill } from "./fill.ts";
import { fitMotion } from "./fit-motion.ts";
import { relink } from "./relink.ts";
import { SETTINGS, USUAL_MOTION } from "./settings.ts";
import { discard, looksOf, tracksOf, type Look, type Sighting } from "./sighting.ts";
import { withoutStandIns } from "./stand-ins.ts";
import { median } from "./statistics.ts";

/** Tracks through `range`, in order of their first frame, from the frames that a detector looked at, in order. */
export function link(frames: DetectedFrame[], video: Size & { fps: number }, range: Range): LinkedTrack[] {
  const looks = looksOf(
    frames.filter(({ frame }) => holds(range, frame)),
    video,
  );
  const stride = median(looks.slice(1).map(({ frame }, index) => frame - looks[index]!.frame)) || 1;
  const habits = linkNeighbours(looks, stride / video.fps);

  if (habits.darts) discard(tracksOf(looks).flat().filter(isTangled));
  // Short gaps first: only then is it clear which pieces are false, and could mislead a long join.
  const shortGap = 2.5 * habits.stepSeconds;
  relink(looks, habits, shortGap);
  discard(
    tracksOf(looks)
      .filter((track) => evidenceFor(track, habits) < 0)
      .flat(),
  );
  relink(looks, habits, Math.max(SETTINGS.maxGapSeconds, shortGap));

  // In a very short range, a track cannot gather the usual evidence.
  const needed = SETTINGS.minEvidence * Math.min(looks.length * habits.stepSeconds, 1);
  const picture = { x: 0, y: 0, width: video.width, height: video.height };
  const tracks = tracksOf(looks)
    .filter((track) => evidenceFor(track, habits) > needed)
    .map((track) => ({
      label: voteOnLabel(track),
      boxes: fill(track, spanOf(track, looks, stride, range), looks, habits).filter(
        (box) => sharedArea(box, picture) > 0,
      ),
    }))
    .filter(({ boxes }) => boxes.length > 0);
  return withoutStandIns(tracks);
}

/** Links each look to the next while following the camera, and learns from those pieces how objects behave. */
function linkNeighbours(looks: Look[], stepSeconds: number): Habits {
  const usual: Habits = { stepSeconds, motion: USUAL_MOTION, darts: false, colours: null };
  relink(looks, usual, 0, (look, pasts) => {
    const { camera } = looks[look.index - 1] ?? look;
    const shift = look.shift ?? shiftFromBoxes(pasts, look, usual);
    look.camera = { x: camera.x + shift.x, y: camera.y + shift.y };
  });
  const pieces = tracksOf(looks).filter((track) => evidenceFor(track, usual) > 0);
  return {
    stepSeconds,
    motion: fitMotion(pieces, stepSeconds),
    darts: objectsDart(looks),
    colours: fitColours(pieces),
  };
}

const evidenceFor = (track: Sighting[], habits: Habits): number =>
  habits.stepSeconds * track.reduce((sum, { score }) => sum + score - SETTINGS.neutralScore, 0);

/** A track reaches halfway to the looks that missed it, or to the range's end where there is no further look. */
function spanOf(track: Sighting[], looks: Look[], stride: number, range: Range): Range {
  function reach({ index, frame, scene }: Look, direction: 1 | -1): number {
    const beyond = looks[index + direction];
    if (!beyond) return stride - 1;
    return beyond.scene === scene ? (Math.min(Math.abs(beyond.frame - frame), stride) - 1) >> 1 : 0;
  }
  const [first, last] = [track[0]!.look, track.at(-1)!.look];
  return {
    first: Math.max(first.frame - reach(first, -1), range.first),
    last: Math.min(last.frame + reach(last, 1), range.last),
  };
}

function voteOnLabel(track: Sighting[]): string {
  const votes = new Map<string, number>();
  for (const { detection, score } of track)
    votes.set(detection.label, (votes.get(detection.label) ?? 0) + score);
  return [...votes].reduce((best, other) => (other[1] > best[1] ? other : best))[0];
}
