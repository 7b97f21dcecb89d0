import type { Continuation, Looked } from "../../calls/review.ts";
import { reunionOdds } from "../../linking/affinity.ts";
import { fitColours } from "../../linking/colours.ts";
import { filter, type Habits } from "../../linking/estimate.ts";
import { USUAL_MOTION } from "../../linking/settings.ts";
import { sigmoid } from "../../linking/statistics.ts";
import type { ProjectState } from "../../project/record-set.ts";
import type { Key, Track, Video } from "../../project/records.ts";
import { countFrames, extentOf } from "../../project/track-facts.ts";
import { intersect } from "../../range.ts";
import { nameColours, nameDuration, rowAcross } from "../cards/card.ts";
import { colourLikeness } from "../cues/cues.ts";
import { cutAt, hasHead, hasTail, type Cut } from "../cards/cuts.ts";
import { portraitOf } from "./portrait.ts";
import { contextOf, type Reviewer } from "../reviewer.ts";
import { framesIn, paceOf, sampleBoxes, strideOf } from "../scene/sample.ts";
import type { Setting } from "../scene/scene.ts";
import type { Work } from "../work.ts";

/** Two tracks that share more time than this are two objects. */
const SHARED_SECONDS = 0.5;
const PORTRAIT_SECONDS = 3;
/** Only this many tracks are weighed: those nearest in time. */
const MOST_WEIGHED = 400;
/** What a link loses, in log odds, for being one that the queue has no doubt about. */
const UNDOUBTED_COST = 4;

/** Where the earlier of two tracks stops and the later goes on. */
function meeting(own: Track, other: Track, setting: Setting): { out: Cut; into: Cut } {
  const [earlier, later] = extentOf(own).first <= extentOf(other).first ? [own, other] : [other, own];
  const into = cutAt(later, extentOf(later).first, setting);
  return { out: cutAt(earlier, into.first, setting), into };
}

/** The tracks that could be the same object as this one, most likely first. */
export function* continuationsOf(
  reviewer: Reviewer,
  project: ProjectState,
  video: Video,
  key: Key,
  limit: number,
  hasTime?: () => boolean,
): Work<Looked & { candidates: Continuation[] }> {
  const own = project.get("track", key);
  if (!own || own.locked) return { candidates: [], looked: 1 };
  const setting = reviewer.settingOf(project, video);
  const doubted = new Map<Track, number>();
  const { all, share } = yield* reviewer.examineAll(project, video, hasTime);
  for (const { suspicions, tracks } of all)
    for (const { from, to, likelihood } of suspicions.flatMap((one) =>
      one.kind === "identity" ? one.links : [],
    )) {
      const pair = [tracks[from.lane]!, tracks[to.lane]!];
      const other = pair.includes(own) && pair.find((track) => track !== own);
      if (other) doubted.set(other, Math.max(likelihood, doubted.get(other) ?? 0));
    }

  const apart = (other: Track) =>
    Math.max(extentOf(other).first - extentOf(own).last, extentOf(own).first - extentOf(other).last);
  const others = project
    .ofVideo("track", video.key)
    .filter((other) => other !== own && !other.locked)
    .filter((other) => countFrames(intersect(own.spans, other.spans)) <= framesIn(SHARED_SECONDS, video))
    .sort((a, b) => apart(a) - apart(b))
    .slice(0, MOST_WEIGHED);
  const reach = framesIn(PORTRAIT_SECONDS, video);
  const portray = (track: Track, first: number, last: number) =>
    portraitOf(track, sampleBoxes(track, { first, last }, strideOf(video), project.read), setting);
  const pairs = [];
  for (const other of others) {
    const { out, into } = meeting(own, other, setting);
    if (!hasHead(out) || !hasTail(into)) continue;
    const [past, future] = [
      portray(out.track, out.last - reach, out.last),
      portray(into.track, into.first, into.first + reach),
    ];
    if (past.length > 0 && future.length > 0) pairs.push({ other, out, into, past, future });
    yield;
  }

  const habits: Habits = {
    stepSeconds: strideOf(video) / paceOf(video),
    motion: USUAL_MOTION,
    darts: false,
    colours: fitColours(pairs.map(({ other, out, past, future }) => (other === out.track ? past : future))),
    separation: null,
  };
  const context = contextOf(project, video);
  const candidates = pairs
    .map((pair) => {
      const [past, future] = [
        filter(pair.past, habits).at(-1)!,
        filter(pair.future.toReversed(), habits).at(-1)!,
      ];
      const likelihood =
        doubted.get(pair.other) ??
        sigmoid(Math.min(reunionOdds(past, future, habits), UNDOUBTED_COST) - UNDOUBTED_COST);
      return { ...pair, likelihood, colours: colourLikeness(past, future, habits) };
    })
    .sort((a, b) => b.likelihood - a.likelihood)
    .slice(0, limit)
    .map(({ other, out, into, likelihood, colours }): Continuation => ({
      track: other.key,
      side: other === out.track ? "before" : "after",
      frame: into.first,
      likelihood,
      reason: `${into.track.id} starts ${nameDuration(into.first - out.last, context)} after ${out.track.id} was last seen.${nameColours(colours)}`,
      row: rowAcross(out, into, context),
      edit: { type: "merge", tracks: [own.key, other.key] },
    }));
  return { candidates, looked: share };
}
