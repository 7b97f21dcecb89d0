import { centre } from "../../box.ts";
import { count } from "../../edits/wording.ts";
import { boxAt } from "../../project/box-at.ts";
import type { Track } from "../../project/records.ts";
import { regionsAllow } from "../../project/regions.ts";
import { countFrames, extentOf } from "../../project/track-facts.ts";
import { holds, intersect, lengthOf, rangeAt, subtract, type Range } from "../../range.ts";
import { anchorAt, fixOf, loopAround, nameDuration, rowAcross, type Card } from "./card.ts";
import { cutAt, hasHead, hasTail } from "./cuts.ts";
import type { Context } from "./plan-link.ts";
import { scoreOf, type Ranked } from "./rank.ts";
import { framesIn } from "../scene/sample.ts";
import { byHand, deleteFix, wholeRow } from "./track-cards.ts";

/** A named object may be hidden for this long before its absence is a doubt. */
const ABSENT_SECONDS = 1;
const MOST_NAMES_OFFERED = 5;

/** Where the tracks do not add up to the roster: a track that is none of its identities, or too few tracks. */
export function rankCounts(context: Context, checked: Range[]): Ranked[] {
  const { records, video, read } = context;
  const names = records.ofVideo("roster", video.key)[0]?.names ?? [];
  if (names.length === 0) return [];
  const tracks = records.ofVideo("track", video.key);
  const regions = records.ofVideo("region", video.key);
  const answered = records.ofVideo("answer", video.key).filter(({ kind }) => kind === "count");
  const named = tracks.filter(({ id }) => id >= 1 && id <= names.length);

  const strangers = tracks.flatMap((track): Ranked[] => {
    const { first } = extentOf(track);
    if (named.includes(track) || track.locked || rangeAt(checked, first) || rangeAt(track.checked, first))
      return [];
    const isAnswered = answered.some(({ anchors: [place] }) => {
      const box = place && boxAt(track, place.frame, read);
      return (
        box && Math.abs(box.x - place.x) < place.width / 2 && Math.abs(box.y - place.y) < place.height / 2
      );
    });
    if (isAnswered || (regions.length > 0 && !regionsAllow(regions, anchorAt(track, first, context))))
      return [];
    const score = scoreOf(0.9, countFrames(track.spans), context);
    return [{ score, frame: first, card: () => strangerCard(track, named, names, context) }];
  });
  const shortfalls = subtract(shortOf(tracks, names.length, video.frames), checked)
    .filter((range) => lengthOf(range) > framesIn(ABSENT_SECONDS, video))
    .filter((range) => !answered.some(({ anchors, frame }) => anchors.length === 0 && holds(range, frame)))
    .map((range) => ({
      score: scoreOf(0.3, lengthOf(range), context),
      frame: range.first,
      card: () => shortfallCard(range, tracks, names.length, context),
    }));
  return [...strangers, ...shortfalls];
}

/** The frames that have fewer boxes than this. */
function shortOf(tracks: readonly Track[], wanted: number, frames: number): Range[] {
  const changes = new Map([[1, 0]]);
  for (const { first, last } of tracks.flatMap(({ spans }) => spans))
    changes.set(first, (changes.get(first) ?? 0) + 1).set(last + 1, (changes.get(last + 1) ?? 0) - 1);
  const ranges: Range[] = [];
  let [present, wasShort] = [0, false];
  for (const [frame, change] of [...changes].sort(([a], [b]) => a - b)) {
    const isShort = (present += change) < wanted;
    if (isShort && !wasShort && frame <= frames) ranges.push({ first: frame, last: frames });
    if (!isShort && wasShort) ranges.at(-1)!.last = frame - 1;
    wasShort = isShort;
  }
  return ranges;
}

function strangerCard(
  track: Track,
  named: readonly Track[],
  names: readonly string[],
  context: Context,
): Card {
  const { first, last } = extentOf(track);
  const own = cutAt(track, first, context);
  const start = anchorAt(track, first, context);
  const absent = named
    .filter((other) => !other.locked && intersect(other.spans, track.spans).length === 0)
    .map((other) => {
      const cut = cutAt(other, first, context);
      const [theirs, ours] = hasHead(cut)
        ? [cut.last, first]
        : [hasTail(cut) ? cut.first : extentOf(other).first, last];
      const [a, b] = [centre(anchorAt(other, theirs, context)), centre(anchorAt(track, ours, context))];
      return { other, cut, apart: Math.hypot(a.x - b.x, a.y - b.y) };
    })
    .sort((a, b) => a.apart - b.apart);
  const unused = names.map((_, index) => index + 1).filter((id) => !named.some((other) => other.id === id));
  const nameFix = (id: number, others: Track[]) =>
    fixOf(`Make ${track.id} ${names[id - 1]}`, [track, ...others], {
      ...{ type: "setId", track: track.key, id, ifTaken: "merge" },
      range: extentOf(track),
    } as const);
  const fixes = [
    ...absent.map(({ other, cut }) => ({
      ...nameFix(other.id, [other]),
      rows: [rowAcross(cut, own, context)],
    })),
    ...unused.map((id) => nameFix(id, [])),
  ].slice(0, MOST_NAMES_OFFERED);
  const free = absent.length + unused.length;
  return {
    kind: "count",
    frame: first,
    title: `${track.id} is not in the roster`,
    reason: `The roster has ${count(names.length, "identity", "identities")}, of which ${free === 0 ? "none is" : free === 1 ? "one is" : `${free} are`} absent while ${track.id} lasts.`,
    loop: loopAround(first, first, context),
    rows: fixes[0]?.rows ?? [wholeRow(track, context)],
    fixes: [...fixes, deleteFix(track)],
    anchors: [start],
  };
}

function shortfallCard(range: Range, tracks: readonly Track[], wanted: number, context: Context): Card {
  const lost = tracks.find(
    ({ spans, locked }) => !locked && spans.some(({ last }) => last === range.first - 1),
  );
  const cut = lost && cutAt(lost, range.first, context);
  return {
    kind: "count",
    frame: range.first,
    title: "An object may be missing",
    reason: `The roster has ${wanted}, but there are fewer boxes for ${nameDuration(lengthOf(range), context)} from frame ${range.first}.`,
    loop: loopAround(range.first, range.first, context),
    rows: cut ? [rowAcross(cut, cut, context)] : [],
    fixes: [
      byHand(lost ? `Draw the box of ${lost.id}` : "Draw the missing object", lost ? [lost] : [], "draw"),
    ],
    anchors: [],
  };
}
