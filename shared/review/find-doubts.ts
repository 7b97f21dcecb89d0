import { centre } from "../box.ts";
import { anchorOf } from "../edits/decisions.ts";
import { sizeOf } from "../linking/sighting.ts";
import { boxAt } from "../project/box-at.ts";
import { ofVideo, type ProjectState } from "../project/record-set.ts";
import type { Track, Video } from "../project/records.ts";
import { extentOf, stampOf } from "../project/track-facts.ts";
import type { Doubt } from "./doubt.ts";

/** Tracks that start soon after another ends nearby. */
export function findDoubts(project: ProjectState, video: Video): Doubt[] {
  const tracks = ofVideo(project, "track", video.key).filter(({ locked }) => !locked);
  const answers = ofVideo(project, "answer", video.key);
  const places = (track: Track, frame: number, way: number) =>
    [0, 0.3, 0.6]
      .map((seconds) => boxAt(track, frame + way * Math.round(seconds * video.fps), project.read))
      .filter((box) => box !== null)
      .map(anchorOf);
  const doubts: Doubt[] = [];
  for (const a of tracks)
    for (const b of tracks) {
      const [last, frame] = [extentOf(a).last, extentOf(b).first];
      if (frame <= last || frame > last + 5 * video.fps) continue;
      const [before, after] = [places(a, last, -1), places(b, frame, 1)];
      const anchors = [before[0]!, after[0]!];
      const [from, to] = [centre(before[0]!), centre(after[0]!)];
      const apart = Math.hypot(from.x - to.x, from.y - to.y) / sizeOf(before[0]!);
      if (apart > 4 || answers.some((answer) => answer.frame === frame)) continue;
      const keys = [a.key, b.key];
      doubts.push({
        ...{ id: `break:${frame}:${keys.join()}`, video: video.key, kind: "break", frame, anchors },
        score: 1 / (1 + apart),
        title: `${b.id} may continue ${a.id}`,
        reason: `${a.id} ends in frame ${last}, and ${b.id} starts nearby in frame ${frame}.`,
        tracks: keys,
        loop: { first: before.at(-1)!.frame, last: after.at(-1)!.frame },
        rows: [{ track: a.key, afterTrack: b.key, before: before.toReversed(), after }],
        fixes: [
          { title: `Merge ${b.id} into ${a.id}`, tracks: keys, steps: [{ type: "merge", tracks: keys }] },
        ],
        ifLeft: [{ kind: "different", anchors }],
        basis: [a, b].map((track) => ({ track: track.key, stamp: stampOf(track) })),
      });
    }
  return doubts.sort((a, b) => b.score - a.score);
}
