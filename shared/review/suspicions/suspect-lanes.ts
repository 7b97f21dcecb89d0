import { anchorOf } from "../../edits/decisions.ts";
import { isClear } from "../../linking/sighting.ts";
import { median, sigmoid } from "../../linking/statistics.ts";
import { boxAt } from "../../project/box-at.ts";
import { extentOf } from "../../project/track-facts.ts";
import { holds } from "../../range.ts";
import { groupBy } from "../../group-by.ts";
import { laneCues, looseEndsOf, shapeOf, twinOf } from "../cues/lane-cues.ts";
import { oddsOf, type Network } from "../cues/network.ts";
import { framesIn, strideOf } from "../scene/sample.ts";
import type { Lane, Scene, Setting } from "../scene/scene.ts";
import { spotOf, type Suspicion } from "./suspicion.ts";

/** A track that overlaps another this much on average is a duplicate, if it is wrong at all. */
const TWIN_OVERLAP = 0.5;
/** And at this much it is as likely as not, whatever else is known. */
const EVEN_OVERLAP = 0.75;
/** Gaps up to this long are filled together, and longer ones are each a doubt. */
const SHORT_GAP_SECONDS = 1;
const LONGEST_FILL_SECONDS = 5;
/** A track that ends in plain view is always worth a look, whoever made it. */
const VANISHED = 0.2;
/** A label's usual shape is known from this many tracks. */
const FEWEST_OF_LABEL = 3;

const opensTrack = ({ track, glimpses }: Lane, { video }: Scene) =>
  glimpses[0]!.box.frame - extentOf(track).first <= strideOf(video);

/** A whole track that is on no object, or on another track's. */
export function suspectStray(lane: Lane, scene: Scene, stray: Network): Suspicion[] {
  if (!opensTrack(lane, scene)) return [];
  const first = lane.glimpses[0]!;
  const [spot, likelihood] = [spotOf(first), sigmoid(oddsOf(stray, laneCues(lane, scene)))];
  const { twin, overlap = 0 } = twinOf(lane) ?? {};
  if (!twin || overlap < TWIN_OVERLAP) return [{ kind: "false-track", spot, likelihood }];
  const beside = twin.glimpses.find(({ box }) => box.frame >= first.box.frame) ?? twin.glimpses.at(-1)!;
  const alike = sigmoid(20 * (overlap - EVEN_OVERLAP));
  return [{ kind: "duplicate", spot, twin: spotOf(beside), likelihood: Math.max(likelihood / 2, alike) }];
}

/** Gaps inside the picture, which nobody has marked as an absence. */
export function suspectGaps(
  { track, number }: Lane,
  { range, video }: Scene,
  { read }: Setting,
): Suspicion[] {
  const gaps = track.spans.slice(1).flatMap(({ first }, index) => {
    const { last } = track.spans[index]!;
    if (!holds(range, last) || !holds(range, first) || first - last > framesIn(LONGEST_FILL_SECONDS, video))
      return [];
    const [from, to] = [boxAt(track, last, read)!, boxAt(track, first, read)!];
    const isAtEdge = [from, to].every(
      ({ x, y, width, height }) => Math.min(x, y, video.width - x - width, video.height - y - height) < 1,
    );
    const isShort = first - last <= framesIn(SHORT_GAP_SECONDS, video);
    return from.leaves || from.ignore || to.ignore || (isAtEdge && !isShort)
      ? []
      : { spot: { lane: number, box: anchorOf(to) }, isShort };
  });
  return gaps.map(({ spot, isShort }) => ({
    kind: "gap",
    spot,
    isShort,
    resumes: [spot.box.frame],
    likelihood: isShort ? 0.6 : 0.4,
  }));
}

/** A track whose object may be there before it starts or after it ends, with no other track on it. */
export function suspectLost(lane: Lane, scene: Scene, { read }: Setting, lost: Network): Suspicion[] {
  return looseEndsOf(lane, scene)
    .filter(({ frame }) => !boxAt(lane.track, frame, read)!.leaves)
    .map(({ way, glimpse, cues }) => ({
      kind: "lost",
      way,
      spot: spotOf(glimpse),
      likelihood: Math.max(
        sigmoid(oddsOf(lost, cues)),
        isClear(glimpse.at) && !glimpse.at.atEdge ? VANISHED : 0,
      ),
    }));
}

/** Tracks whose shape is far from their label's usual one, and near to another label's. */
export function suspectLabels(scene: Scene): Suspicion[] {
  const shapes = new Map<Lane, number>();
  for (const lane of scene.lanes) {
    const whole = lane.glimpses.filter(({ at }) => !at.atEdge);
    if (whole.length > 0) shapes.set(lane, median(whole.map(shapeOf)));
  }
  const usual = [...groupBy(shapes, ([{ track }]) => track.label)]
    .filter(([, own]) => own.length >= FEWEST_OF_LABEL)
    .map(([label, members]) => {
      const own = members.map(([, shape]) => shape);
      const middle = median(own);
      return { label, middle, spread: 0.1 + 1.5 * median(own.map((shape) => Math.abs(shape - middle))) };
    });

  return [...shapes].flatMap(([lane, shape]): Suspicion[] => {
    const fits = usual
      .map(({ label, middle, spread }) => ({ label, off: Math.abs(shape - middle) / spread }))
      .sort((a, b) => a.off - b.off);
    const [best, own] = [fits[0], fits.find(({ label }) => label === lane.track.label)];
    if (!best || !own || best.off > 1.5 || own.off < 3 || !opensTrack(lane, scene)) return [];
    const likelihood = Math.min(0.15 * (own.off - best.off), 0.8);
    return [{ kind: "label", spot: spotOf(lane.glimpses[0]!), label: best.label, likelihood }];
  });
}

/** Where following from both sides disagreed. Frames that are close together are one doubt. */
export function suspectFollowing(
  { track, number }: Lane,
  { range, video }: Scene,
  { read }: Setting,
): Suspicion[] {
  return track.doubts
    .filter(
      (frame, index) =>
        holds(range, frame) && frame - (track.doubts[index - 1] ?? -Infinity) > framesIn(0.5, video),
    )
    .flatMap((frame) => boxAt(track, frame, read) ?? [])
    .map((box) => ({ kind: "follow", spot: { lane: number, box: anchorOf(box) }, likelihood: 0.6 }));
}
