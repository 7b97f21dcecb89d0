import { count } from "../../edits/wording.ts";
import type { Track } from "../../project/records.ts";
import { extentOf } from "../../project/track-facts.ts";
import { anchorAt, fixOf, loopAround, nameColours, nameDuration, rowAcross, type Card } from "./card.ts";
import { changeBeside, cutAt, hasHead, hasTail, type Cut } from "./cuts.ts";
import type { Doubt, Fix } from "../doubt.ts";
import { areApart, canFill, canSwap, cutOf, editOf, planLink, type Context, type Plan } from "./plan-link.ts";
import type { Link, SuspicionOf } from "../suspicions/suspicion.ts";

/** So many changes can still be looked over on one card. */
const MOST_RELINKED = 12;

const isMerge = ({ out, into }: Plan) => !hasTail(out) && !hasHead(into);

function titleOf(plan: Plan): string {
  const [a, b, { first }] = [plan.out.track, plan.into.track, plan.into];
  if (plan.swaps) return `Swap ${a.id} and ${b.id} from frame ${first}${plan.fills ? ", filling" : ""}`;
  const [kept, gone] = b.idChosen && !a.idChosen && !hasHead(plan.into) ? [b, a] : [a, b];
  const filling = plan.fills ? (isMerge(plan) ? " and fill the gap" : ", filling") : "";
  if (isMerge(plan)) return `Merge ${gone.id} into ${kept.id}${filling}`;
  return `Change ${gone.id} to ${kept.id} ${gone === b ? "from" : "before"} frame ${first}${filling}`;
}

function fixFor(plan: Plan, context: Context): Fix {
  const { out, into } = plan;
  const rows = [rowAcross(out, into, context), ...(plan.swaps ? [rowAcross(into, out, context)] : [])];
  return { ...fixOf(titleOf(plan), [out.track, into.track], editOf([plan])), rows };
}

const splitFix = (cut: Cut): Fix =>
  fixOf(`Split ${cut.track.id} at frame ${cut.first}`, [cut.track], {
    type: "relink",
    cuts: [cutOf(cut)],
    joins: [],
  });

function reasonFor(plan: Plan, { colours, offCourse }: Link, context: Context): string {
  const { out, into } = plan;
  const [a, b] = [out.track.id, into.track.id];
  const gap = into.first - out.last - 1;
  const later = gap > 0 ? `${nameDuration(gap, context)} later` : "in the next frame";
  const where = offCourse < 1 ? `where ${a} was heading` : offCourse < 3 ? "nearby" : "some way off";
  const looks = nameColours(colours);
  if (plan.swaps) return `From frame ${into.first} on, each fits the course that the other had.${looks}`;
  if (plan.overlaps && isMerge(plan))
    return `Both are on one spot before ${a} ends and ${b} goes on.${looks}`;
  const rest = hasTail(out) ? ` The rest of ${a} gets a new ID.` : "";
  const leaves = hasTail(out) ? `may leave its object after frame ${out.last}` : `ends in frame ${out.last}`;
  return `${a} ${leaves}, and ${later} ${b} ${hasHead(into) ? "is" : "starts"} ${where}.${looks}${rest}`;
}

const acrossLink = ({ out, into }: Plan, context: Context) => [
  anchorAt(out.track, out.last, context),
  anchorAt(into.track, into.first, context),
];

const acrossOwn = (cut: Cut, context: Context) =>
  [cut.last, cut.first].map((frame) => anchorAt(cut.track, frame, context));

export function identityCard(
  { links, spot }: SuspicionOf<"identity">,
  tracks: readonly Track[],
  context: Context,
): Card {
  const [plan, ...others] = links.map((link) => planLink(link, tracks, context)) as [Plan, ...Plan[]];
  const { out, into } = plan;
  const [a, b] = [out.track.id, into.track.id];
  const fixes = [plan, ...others].map((own) => fixFor(own, context));
  if (canSwap(plan)) fixes.push(fixFor({ ...plan, swaps: !plan.swaps }, context));
  if (canFill(plan, context)) fixes.push(fixFor({ ...plan, fills: !plan.fills }, context));
  const inner = [out, into].filter((cut) => hasHead(cut) && hasTail(cut));
  const implies = [plan, ...others].map((own) => ({
    kind: "different" as const,
    anchors: acrossLink(own, context),
  }));
  fixes.push(...inner.map((cut) => ({ ...splitFix(cut), implies, rows: [rowAcross(cut, cut, context)] })));

  const ifLeft: Doubt["ifLeft"] = [
    ...implies,
    ...inner.map((cut) => ({ kind: "same" as const, anchors: acrossOwn(cut, context) })),
  ];
  const kind = !isMerge(plan) ? "switch" : plan.overlaps ? "duplicate" : "break";
  return {
    kind,
    frame: into.first,
    title: plan.swaps
      ? `${a} and ${b} may have swapped`
      : `${b} may ${isMerge(plan) ? "continue" : "have taken over from"} ${a}`,
    reason: reasonFor(plan, links[0]!, context),
    loop: loopAround(out.last, into.first, context),
    rows: plan.swaps
      ? inner.map((cut) => rowAcross(cut, cut, context))
      : [...fixes[0]!.rows!, ...inner.map((cut) => rowAcross(cut, cut, context))],
    fixes,
    anchors: [spot.box],
    ifLeft,
  };
}

export function jumpCard({ spot, since }: SuspicionOf<"jump">, track: Track, context: Context): Card {
  const exact = cutAt(track, changeBeside(track, spot.box.frame, -1, context), context);
  const cut = hasHead(exact) ? exact : cutAt(track, since + 1, context);
  const { id, key } = track;
  const gap = cut.first - cut.last - 1;
  const remove = (title: string, first: number, last: number) =>
    fixOf(title, [track], { type: "delete", tracks: [key], range: { first, last } });
  return {
    kind: "jump",
    frame: cut.first,
    title: `${id} may jump to another object`,
    reason:
      gap > 0
        ? `It is unseen for ${nameDuration(gap, context)}, and what it resumes on in frame ${cut.first} fits its past poorly.`
        : `Its course or size changes suddenly in frame ${cut.first}.`,
    loop: loopAround(cut.last, cut.first, context),
    rows: [rowAcross(cut, cut, context)],
    fixes: [
      splitFix(cut),
      remove(`Delete ${id} from frame ${cut.last + 1}`, cut.last + 1, extentOf(track).last),
      remove(`Delete ${id} up to frame ${cut.first - 1}`, 1, cut.first - 1),
    ],
    anchors: [spot.box],
    ifLeft: [{ kind: "same", anchors: acrossOwn(cut, context) }],
  };
}

/** What the linker would change now, as one fix. `taught` are the likeliest first, and not empty. */
export function relinkCard(taught: { link: Link; tracks: readonly Track[] }[], context: Context): Card {
  const changes: { link: Link; plan: Plan }[] = [];
  for (const { link, tracks } of taught) {
    if (changes.length === MOST_RELINKED) break;
    const plan = planLink(link, tracks, context);
    if (changes.every((other) => areApart(other.plan, plan))) changes.push({ link, plan });
  }
  const plans = changes.map(({ plan }) => plan);
  const { out, into } = plans[0]!;
  const titles = plans.slice(0, 2).map(titleOf).join(". ");
  const tracks = [...new Set(plans.flatMap((plan) => [plan.out.track, plan.into.track]))];
  return {
    kind: "relink",
    frame: into.first,
    title: `The linker would now change ${count(plans.length, "thing")}`,
    reason: `It follows from your corrections. ${titles}${plans.length > 2 ? `, and ${plans.length - 2} more` : ""}.`,
    loop: loopAround(out.last, into.first, context),
    rows: plans.map((plan) => rowAcross(plan.out, plan.into, context)),
    fixes: [fixOf(plans.length === 1 ? titles : `Make all ${plans.length} changes`, tracks, editOf(plans))],
    anchors: changes.map(({ link }) => link.to.box),
    // Of several changes, any one may be the wrong one. Each is then still asked about by itself.
    ifLeft: plans.length === 1 ? [{ kind: "different", anchors: acrossLink(plans[0]!, context) }] : [],
  };
}
