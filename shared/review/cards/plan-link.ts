import type { EditOf } from "../../edits/edit.ts";
import type { RecordReader } from "../../project/record-set.ts";
import type { Track } from "../../project/records.ts";
import { extentOf } from "../../project/track-facts.ts";
import { changeBeside, cutAt, hasHead, hasTail, isScrap, type Cut, type Reading } from "./cuts.ts";
import { framesIn } from "../scene/sample.ts";
import type { Link } from "../suspicions/suspicion.ts";

export type Context = Reading & { records: RecordReader };

/** The two cuts of a swap are made in one frame, if they are this close. */
const AT_ONCE_SECONDS = 0.4;
/** A gap is filled by default if it is this short, or if the object kept this close to its course, in sizes. */
const FILLED = { seconds: 3, offCourse: 1 };

/** A link in exact frames: the part of one track before its cut goes on as the part of another after its cut. */
export interface Plan {
  out: Cut;
  into: Cut;
  /** Whether a stretch in which both tracks were on the object is dropped from one. */
  overlaps: boolean;
  /** Whether the two remaining parts are joined as well. */
  swaps: boolean;
  fills: boolean;
}

export const canSwap = ({ out, into }: Plan): boolean =>
  hasTail(out) && hasHead(into) && into.last < out.first;

export const canFill = ({ out, into }: Plan, { records }: Context): boolean =>
  into.first > out.last + 1 && records.get("label", out.track.label)?.extent === "whole";

export function planLink(link: Link, tracks: readonly Track[], context: Context): Plan {
  const [past, future] = [tracks[link.from.lane]!, tracks[link.to.lane]!];
  const begins = changeBeside(future, link.to.box.frame, -1, context);
  const ends = changeBeside(past, link.from.box.frame, 1, context);
  const frame = hasHead(cutAt(past, begins, context)) ? begins : link.from.box.frame + 1;
  const isAtOnce = ends > frame - (link.mutual ? framesIn(AT_ONCE_SECONDS, context.video) : 0);
  const [out, into] = [cutAt(past, isAtOnce ? frame : ends, context), cutAt(future, frame, context)];

  const tail = { first: out.first, last: extentOf(past).last };
  const head = { first: extentOf(future).first, last: into.last };
  const dropsTail = hasTail(out) && isScrap(past, tail, future, context);
  const dropsHead = hasHead(into) && isScrap(future, head, past, context);
  const plan: Plan = {
    out: dropsTail ? { ...out, first: tail.last + 1 } : out,
    into: dropsHead ? { ...into, last: 0 } : into,
    overlaps: (dropsTail || dropsHead) && head.first <= tail.last,
    swaps: false,
    fills: false,
  };
  const isFillSafe =
    into.first - out.last <= framesIn(FILLED.seconds, context.video) || link.offCourse < FILLED.offCourse;
  return { ...plan, swaps: link.mutual && canSwap(plan), fills: isFillSafe && canFill(plan, context) };
}

const joinOf = (out: Cut, into: Cut, fill: boolean) => ({
  past: out.track.key,
  last: out.last,
  future: into.track.key,
  first: into.first,
  fill,
});

export const cutOf = ({ track, last, first }: Cut) => ({ track: track.key, last, first });

export const editOf = (plans: readonly Plan[]): EditOf<"relink"> => ({
  type: "relink",
  cuts: plans.flatMap(({ out, into }) => [out, into].map(cutOf)),
  joins: plans.flatMap(({ out, into, swaps, fills }) => [
    joinOf(out, into, fills),
    ...(swaps ? [joinOf(into, out, fills)] : []),
  ]),
});

/** Whether two plans can be carried out together: no cut of one meets a cut of the other. */
export function areApart(a: Plan, b: Plan): boolean {
  const meet = (one: Cut, other: Cut) =>
    one.track === other.track && one.last < other.first && other.last < one.first;
  const isHandOver = (first: Plan, second: Plan) =>
    !first.swaps &&
    !second.swaps &&
    first.out.last === second.into.last &&
    first.out.first === second.into.first;
  return (
    !meet(a.out, b.out) &&
    !meet(a.into, b.into) &&
    (!meet(a.out, b.into) || isHandOver(a, b)) &&
    (!meet(b.out, a.into) || isHandOver(b, a))
  );
}
