import { centre, type Size } from "../box.ts";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import { holds, type Range } from "../range.ts";
import { fill } from "./fill.ts";
import { relink } from "./relink.ts";
import { SETTINGS as S } from "./settings.ts";
import { tracksOf, type Look, type Sighting } from "./sighting.ts";

/** Tracks through `range`, in order of their first frame, from the frames that a detector looked at. */
export function link(frames: DetectedFrame[], video: Size & { fps: number }, range: Range): LinkedTrack[] {
  const looks = frames
    .filter(({ frame }) => holds(range, frame))
    .map(({ frame, detections }, index) => {
      const look: Look = { index, frame, seconds: frame / video.fps, sightings: [] };
      look.sightings = detections
        .filter(({ score }) => score >= S.minScore)
        .map((detection) => {
          const { x, y } = centre(detection);
          return {
            look,
            detection,
            place: [x, y, Math.log(detection.width), Math.log(detection.height)],
            previous: null,
            next: null,
          };
        });
      return look;
    });
  const model = (["x", "y", "w", "h"] as const).map((a) => ({
    noise: S[`${a}Noise`],
    drift: S[`${a}Drift`],
    speed: S[`${a}Speed`],
    persistence: S.persistence,
  }));
  relink(looks, model, 0);
  relink(looks, model, S.firstGapSeconds);
  const step = looks.length > 1 ? (looks.at(-1)!.seconds - looks[0]!.seconds) / (looks.length - 1) : 1;
  const evidence = (track: Sighting[], neutral: number) =>
    step * track.reduce((sum, { detection }) => sum + detection.score - neutral, 0);
  for (const track of tracksOf(looks))
    if (evidence(track, S.neutralScore) < 0)
      for (const s of track) s.look.sightings.splice(s.look.sightings.indexOf(s), 1);
  relink(looks, model, S.maxGapSeconds);
  return tracksOf(looks)
    .filter((track) => evidence(track, S.neutralScore) > S.minEvidence)
    .map((track) => ({ label: vote(track), boxes: fill(track, model) }));
}

function vote(track: Sighting[]): string {
  const votes = new Map<string, number>();
  for (const { detection } of track)
    votes.set(detection.label, (votes.get(detection.label) ?? 0) + detection.score);
  return [...votes].reduce((best, other) => (other[1] > best[1] ? other : best))[0];
}
