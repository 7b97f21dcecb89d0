import { sharedArea, type Size } from "../box.ts";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import { holds, type Range } from "../range.ts";
import type { FilledTrack } from "./anchors.ts";
import { excludedBy, UNCONSTRAINED } from "./constraints.ts";
import { blurredEnds, isTangled } from "./darts.ts";
import { usualStride } from "./detection-rate.ts";
import { fill } from "./fill.ts";
import { linkNeighbours } from "./link-neighbours.ts";
import { mendDarts } from "./mend-darts.ts";
import { pinDecisions } from "./pin-decisions.ts";
import { relink } from "./relink.ts";
import { fitToCount } from "./roster.ts";
import { SETTINGS } from "./settings.ts";
import { discard, evidenceFor, isVouched, looksOf, tracksOf, type Look, type Sighting } from "./sighting.ts";
import { standInsAmong } from "./stand-ins.ts";

/** Sparser looks are taken for a time-lapse, in which objects move as if this much time had passed. */
const LONGEST_STEP_SECONDS = 0.5;

/** Tracks through `range`, in order of their first frame, from the frames that a detector looked at, in order. */
export function link(
  frames: DetectedFrame[],
  video: Size & { fps: number },
  range: Range,
  constraints = UNCONSTRAINED,
): LinkedTrack[] {
  const inRange = frames.filter(({ frame }) => holds(range, frame));
  const stride = usualStride(inRange);
  const fps = Math.max(video.fps, stride / LONGEST_STEP_SECONDS);
  const looks = looksOf(inRange, { ...video, fps });
  const habits = linkNeighbours(looks, stride / fps);
  const isExcluded = excludedBy(constraints);
  const discardTracks = (isFalse: (track: Sighting[]) => boolean) =>
    discard(tracksOf(looks).filter(isFalse).flat());

  // A track that only passes through an ignored region keeps its identity there.
  discardTracks((track) =>
    track.every(({ detection, look }) => isExcluded({ ...detection, frame: look.frame })),
  );
  if (habits.darts) discard(tracksOf(looks).flat().filter(isTangled));
  // Short gaps first: only then is it clear which pieces are false, and could mislead a long join.
  relink(looks, habits, 2.5 * habits.stepSeconds);
  discardTracks((track) => evidenceFor(track, habits.stepSeconds) < 0);
  if (habits.darts) discard(tracksOf(looks).flatMap(blurredEnds));
  relink(looks, habits, SETTINGS.maxGapSeconds);
  if (habits.darts) mendDarts(looks, habits.separation !== null);

  const picture = { x: 0, y: 0, width: video.width, height: video.height };
  const filled = (tracks: Sighting[][]): FilledTrack[] =>
    tracks
      .map((sightings) => ({
        sightings,
        label: voteOnLabel(sightings),
        boxes: stretchesOf(sightings)
          .flatMap((stretch) => fill(stretch, spanOf(stretch, looks, stride, range), looks, habits))
          .filter((box) => sharedArea(box, picture) > 0 && !isExcluded(box)),
      }))
      .filter(({ boxes }) => boxes.length > 0);
  // In a very short range, a track cannot gather the usual evidence.
  const needed = SETTINGS.minEvidence * Math.min(looks.length * habits.stepSeconds, 1);
  function realTracks(): FilledTrack[] {
    const tracks = filled(
      tracksOf(looks).filter((track) => isVouched(track) || evidenceFor(track, habits.stepSeconds) > needed),
    );
    const standIns = standInsAmong(tracks);
    return tracks.filter((track) => !standIns.has(track) || isVouched(track.sightings));
  }

  if (constraints.decisions.some(({ kind }) => kind !== "not-object")) {
    pinDecisions(realTracks(), constraints.decisions, fps);
    relink(looks, habits, SETTINGS.maxGapSeconds);
  }
  const tracks = realTracks();
  const counted = fitToCount(
    tracks.map(({ sightings }) => sightings),
    constraints.count,
    looks,
    habits,
  );
  return (counted ? filled(counted) : tracks).map(({ label, boxes }) => ({ label, boxes }));
}

/** Only a decision or the roster joins across a cut or a long absence, and where the object was then is not known. */
function stretchesOf(track: Sighting[]): Sighting[][] {
  const stretches: Sighting[][] = [];
  for (const at of track) {
    const before = stretches.at(-1)?.at(-1)?.look;
    const goesOn =
      before?.scene === at.look.scene &&
      (at.look.seconds - before.seconds <= SETTINGS.maxGapSeconds || at.look.index === before.index + 1);
    if (goesOn) stretches.at(-1)!.push(at);
    else stretches.push([at]);
  }
  return stretches;
}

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
