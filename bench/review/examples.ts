import { seeded } from "../../shared/metrics/testing/seeded.ts";
import { jointsOf } from "../../shared/review/suspicions/joints.ts";
import { laneCues, looseEndsOf } from "../../shared/review/cues/lane-cues.ts";
import type { Network } from "../../shared/review/cues/network.ts";
import { cuesAmongRivals, offersOf, type Offer } from "../../shared/review/suspicions/offers.ts";
import type { Scene } from "../../shared/review/scene/scene.ts";
import { stepCues, stirsOf } from "../../shared/review/cues/step-cues.ts";
import { finish } from "../../shared/review/work.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Example } from "./train.ts";
import { TOLERANCE_SECONDS, type judge } from "./true-errors.ts";

type Verdict = ReturnType<typeof judge>;

/** Sound steps are many and alike, so this share of them stands for all. */
const SOUND_SHARE = 0.12;
/** A step this close to a change of object counts as it. Those a little further off teach nothing. */
const ON_CHANGE_SECONDS = 0.15;
const LOST_SECONDS = 1;
/** Tracks with more joints than this count for less each, so that one hard sequence cannot outvote the rest. */
const USUAL_JOINTS = 150;

/** Each step of each lane, and whether an object is taken up or let go there. */
export function cutExamples(scene: Scene, { holds, errors }: Verdict): Example[] {
  const { fps } = scene.video;
  const random = seeded(1);
  const stirs = finish(stirsOf(scene));
  const holdsOf = groupBy(holds, ({ id }) => id);
  return scene.lanes.flatMap((lane) => {
    const { glimpses, track } = lane;
    const own = (holdsOf.get(track.id) ?? []).toSorted((a, b) => a.first - b.first);
    const isInside = (frame: number) =>
      frame > glimpses[0]!.box.frame + fps / 2 && frame < glimpses.at(-1)!.box.frame - fps / 2;
    const changes = [
      ...own
        .slice(1)
        .flatMap((hold, index) =>
          own[index]!.object === hold.object ? [] : [own[index]!.last + 1, hold.first],
        ),
      ...errors
        .filter(({ to }) => to.id === track.id)
        .map(({ to }) => to.first)
        .filter(isInside),
      ...errors
        .filter(({ from }) => from.id === track.id)
        .map(({ from }) => from.last + 1)
        .filter(isInside),
    ];
    return stepCues(lane, scene, stirs).flatMap((cues, step) => {
      const [first, last] = [glimpses[step]!.box.frame + 1, glimpses[step + 1]!.box.frame];
      const away = Math.min(...changes.map((frame) => Math.max(first - frame, frame - last, 0))) / fps;
      const isChange = away <= ON_CHANGE_SECONDS;
      if (!isChange && (away <= TOLERANCE_SECONDS || random() > SOUND_SHARE)) return [];
      return { options: [cues], right: [isChange], weight: isChange ? SOUND_SHARE * 2 : 1 };
    });
  });
}

/** The offers for each joint, and which of them mend a true error. */
export function linkExamples(scene: Scene, { errors }: Verdict, cut: Network): Example[] {
  const groups = finish(offersOf(finish(jointsOf(scene, cut)), scene));
  const slack = TOLERANCE_SECONDS * scene.video.fps;
  const errorsInto = groupBy(errors, ({ to }) => to.id);
  const mends = ({ from, to }: Offer) =>
    (errorsInto.get(to.lane.track.id) ?? []).some(
      (error) =>
        error.from.id === from.lane.track.id &&
        from.box.frame >= error.from.last - 2 * slack &&
        to.box.frame >= error.from.last - slack &&
        to.box.frame <= error.to.first + slack,
    );
  const takesOver = ({ to }: Offer) =>
    errorsInto.get(to.lane.track.id)?.some((error) => Math.abs(error.to.first - to.box.frame) <= slack) ??
    false;
  const weight = Math.min(1, Math.sqrt(USUAL_JOINTS / groups.length));
  return cuesAmongRivals(groups).map((options, index) => {
    const group = groups[index]!;
    // Where the right past is not on offer, the doubt still shows the annotator the mistake.
    return { options, right: group.map(group.some(mends) ? mends : takesOver), weight };
  });
}

/** Each lane, and whether it is mostly on no object. */
export const strayExamples = (scene: Scene, { onObject }: Verdict): Example[] =>
  scene.lanes.flatMap((lane) => {
    const share = onObject.get(lane.track.id)!;
    return Number.isNaN(share) ? [] : { options: [laneCues(lane, scene)], right: [share < 0.25], weight: 1 };
  });

/** Each end of a track, and whether its object goes on for a while with no track on it then or later. */
export function lostExamples(scene: Scene, { holds, lives }: Verdict): Example[] {
  const [ofTrack, ofObject] = [groupBy(holds, ({ id }) => id), groupBy(holds, ({ object }) => object)];
  const { fps } = scene.video;
  return scene.lanes.flatMap((lane) =>
    looseEndsOf(lane, scene).map(({ way, frame, cues }) => {
      const end = way === "forward" ? "last" : "first";
      const hold = ofTrack
        .get(lane.track.id)
        ?.find((own) => Math.abs(own[end] - frame) < TOLERANCE_SECONDS * fps);
      const isOutermost = hold && ofObject.get(hold.object)!.at(way === "forward" ? -1 : 0) === hold;
      const goesOn = isOutermost && Math.abs(lives[hold.object]![end] - frame) > LOST_SECONDS * fps;
      return { options: [cues], right: [Boolean(goesOn)], weight: 1 };
    }),
  );
}
