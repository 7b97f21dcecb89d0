import { gapAt } from "../../edits/span-edits.ts";
import { count } from "../../edits/wording.ts";
import type { Track } from "../../project/records.ts";
import { countFrames, extentOf, meanScore } from "../../project/track-facts.ts";
import { ALL_FRAMES, intersect, subtract } from "../../range.ts";
import { anchorAt, fixOf, loopAround, nameDuration, placesFrom, rowAcross, type Card } from "./card.ts";
import type { CropRow, Fix } from "../doubt.ts";
import type { Context } from "./plan-link.ts";
import type { SuspicionOf } from "../suspicions/suspicion.ts";

/** A track's beginning and its end. */
export function wholeRow(track: Track, context: Context): CropRow {
  const { first, last } = extentOf(track);
  const before = placesFrom(track, first, 1, context);
  const after = placesFrom(track, last, -1, context).filter(({ frame }) => frame > before.at(-1)!.frame);
  return { track: track.key, afterTrack: track.key, before, after };
}

export const deleteFix = (track: Track): Fix =>
  fixOf(`Delete ${track.id}`, [track], { type: "delete", tracks: [track.key], range: ALL_FRAMES });

export const byHand = (title: string, tracks: Track[], how: Fix["byHand"]): Fix => ({
  ...fixOf(title, tracks),
  byHand: how,
});

/** What the cards about a whole track share. Their loop stays within the track where it can. */
function wholeTrack(track: Track, { spot }: Pick<SuspicionOf<"label">, "spot">, context: Context) {
  const { first, last } = extentOf(track);
  const { last: end } = loopAround(first, loopAround(first, first, context).last, context);
  return {
    frame: first,
    loop: { first, last: Math.min(last, end) },
    rows: [wholeRow(track, context)],
    anchors: [spot.box],
  };
}

export function falseTrackCard(suspicion: SuspicionOf<"false-track">, track: Track, context: Context): Card {
  const score = meanScore(track);
  const sureness =
    score !== null && score > 0 && score < 1 ? `, with a mean score of ${score.toFixed(2)}` : "";
  return {
    ...wholeTrack(track, suspicion, context),
    kind: "false-track",
    title: `${track.id} may be no object`,
    reason: `It lasts ${nameDuration(countFrames(track.spans), context)}${sureness}. Tracks of its length, size and place are often false.`,
    fixes: [deleteFix(track)],
  };
}

export function duplicateCard(
  suspicion: SuspicionOf<"duplicate">,
  tracks: readonly Track[],
  context: Context,
): Card {
  const [track, twin] = [tracks[suspicion.spot.lane]!, tracks[suspicion.twin.lane]!];
  const kept = [track, twin].sort(
    (a, b) => +b.idChosen - +a.idChosen || extentOf(a).first - extentOf(b).first || a.id - b.id,
  );
  const merge = fixOf(`Merge ${kept[1]!.id} into ${kept[0]!.id}`, [track, twin], {
    type: "merge",
    tracks: [track.key, twin.key],
    prefer: twin.key,
  });
  const remove = { ...deleteFix(track), tracks: merge.tracks };
  const card = wholeTrack(track, suspicion, context);
  const beside = placesFrom(twin, suspicion.twin.box.frame, 1, context);
  return {
    ...card,
    kind: "duplicate",
    title: `${track.id} may be a duplicate of ${twin.id}`,
    reason: `Their boxes lie on each other for most of ${nameDuration(countFrames(intersect(track.spans, twin.spans)), context)}.`,
    rows: [...card.rows, { track: twin.key, afterTrack: twin.key, before: beside, after: [] }],
    fixes: subtract(track.spans, twin.spans).length > 0 ? [merge, remove] : [remove, deleteFix(twin)],
    ifLeft: [{ kind: "different", anchors: [suspicion.spot.box, suspicion.twin.box] }],
  };
}

export function labelCard(suspicion: SuspicionOf<"label">, track: Track, context: Context): Card {
  const [own, other] = [track.label, suspicion.label].map((key) => context.records.get("label", key)!.name);
  return {
    ...wholeTrack(track, suspicion, context),
    kind: "label",
    title: `${track.id} may have the wrong label`,
    reason: `It is labelled ${own}, but its shape is that of the tracks labelled ${other}.`,
    fixes: [
      fixOf(`Label ${track.id} ${other}`, [track], {
        type: "setLabel",
        tracks: [track.key],
        label: suspicion.label,
      }),
    ],
  };
}

export function gapCard({ resumes }: SuspicionOf<"gap">, track: Track, context: Context): Card {
  const gaps = resumes.map((frame) => gapAt(track, frame - 1)!);
  const { first, last } = gaps[0]!;
  const cut = { track, last: first - 1, first: last + 1 };
  const steps = gaps.map((gap) => ({ type: "fillGap" as const, track: track.key, frame: gap.first }));
  return {
    kind: "missed",
    frame: first,
    title: `${track.id} has ${gaps.length === 1 ? "a gap" : count(gaps.length, "gap")}`,
    reason: `It has no box for ${nameDuration(countFrames(gaps), context)}${gaps.length > 1 ? " in all" : ""}, though it comes back.`,
    loop: loopAround(cut.last, cut.first, context),
    rows: [rowAcross(cut, cut, context)],
    fixes: [
      fixOf(`Fill ${gaps.length === 1 ? "the gap" : "the gaps"} of ${track.id}`, [track], ...steps),
      byHand(`Follow ${track.id} through the gap`, [track], "follow-forward"),
    ],
    anchors: resumes.map((frame) => anchorAt(track, frame, context)),
  };
}

export function lostCard({ way, spot }: SuspicionOf<"lost">, track: Track, context: Context): Card {
  const isForward = way === "forward";
  const frame = extentOf(track)[isForward ? "last" : "first"];
  const places = placesFrom(track, frame, isForward ? -1 : 1, context);
  return {
    kind: "missed",
    frame,
    title: `${track.id} may ${isForward ? "end too early" : "start too late"}`,
    reason: `It ${isForward ? "ends" : "starts"} in frame ${frame}, away from the picture's edge.`,
    loop: loopAround(frame, frame, context),
    rows: [
      {
        track: track.key,
        afterTrack: track.key,
        before: isForward ? places : [],
        after: isForward ? [] : places,
      },
    ],
    fixes: [byHand(`Follow ${track.id} ${way}`, [track], `follow-${way}`)],
    anchors: [spot.box],
  };
}

export function driftCard({ spot, last, first }: SuspicionOf<"drift">, track: Track, context: Context): Card {
  const { key, id } = track;
  const { frame } = spot.box;
  const straighten = fixOf(`Put ${id} back on its course`, [track], {
    type: "relink",
    cuts: [{ track: key, last, first }],
    joins: [{ past: key, last, future: key, first, fill: true }],
  });
  const before = placesFrom(track, last, -1, context);
  return {
    kind: "drift",
    frame,
    title: `The box of ${id} may slip`,
    reason: `It leaves a steady course after frame ${last}, and is back on it in frame ${first}.`,
    loop: loopAround(last, first, context),
    rows: [{ track: key, afterTrack: key, before, after: [spot.box, anchorAt(track, first, context)] }],
    fixes: [straighten, byHand("Correct the box", [track], "draw")],
    anchors: [spot.box],
  };
}

export function followCard({ spot }: SuspicionOf<"follow">, track: Track, context: Context): Card {
  const { frame } = spot.box;
  const cut = { track, last: frame - 1, first: frame };
  return {
    kind: "follow",
    frame,
    title: `${track.id} may be off its object`,
    reason: `Following it forward and backward gave different boxes in frame ${frame}.`,
    loop: loopAround(frame, frame, context),
    rows: [rowAcross(cut, cut, context)],
    fixes: [byHand("Correct the box", [track], "draw")],
    anchors: [spot.box],
  };
}
