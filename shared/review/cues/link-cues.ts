import { area, iou, mix, sharedArea } from "../../box.ts";
import { reunionOdds } from "../../linking/affinity.ts";
import { firstIndex } from "../../range.ts";
import { colourLikeness, edgeCues, growth, heldAffinity, misses, sideCues, squash } from "./cues.ts";
import type { Joint } from "../suspicions/joints.ts";
import { along, isScored, looksBetween, secondsBetween, type Glimpse, type Scene } from "../scene/scene.ts";

/** That the past before one joint and the future after another are one object. */
export interface Pairing {
  out: Joint;
  into: Joint;
  /** The past's last glimpse, which may be a little before its joint so that it is before the future's first. */
  from: Glimpse;
  to: Glimpse;
}

/** How much of a second's boxes beside a joint lie on the other track: near 1 where two tracks share an object. */
function sharing(own: Glimpse | undefined, way: 1 | -1, other: Glimpse, scene: Scene): number[] {
  if (!own) return [0, 0];
  const far = along(own, way, scene.habits);
  const stretch = own.lane.glimpses.slice(Math.min(own.index, far.index), Math.max(own.index, far.index) + 1);
  const { glimpses } = other.lane;
  const overlaps = stretch.flatMap(({ at, box }) => {
    const twin = glimpses[firstIndex(glimpses, (own) => own.at.look.index >= at.look.index)];
    return twin?.at.look === at.look ? [iou(box, twin.box)] : [];
  });
  const mean = overlaps.reduce((sum, overlap) => sum + overlap, 0) / (overlaps.length || 1);
  return [overlaps.length / stretch.length, 2 * mean];
}

/** How sure a joint's own link is, and how much of its track lies beyond it. */
function jointCues({ odds, from, to }: Joint, beyond: number, scene: Scene): number[] {
  if (!from || !to) return [1, 0, 0, 0, 0];
  const seconds = Math.min(beyond * scene.habits.stepSeconds, 4);
  const gap = Math.log(1 + 4 * secondsBetween(from, to));
  return [0, 1 + odds / 3, squash(heldAffinity(from, to, scene.habits) / 3), gap, Math.log(1 + 4 * seconds)];
}

/** Whether other boxes would have hidden an object on the straight way between two glimpses, and how the camera moved. */
function wayCues(from: Glimpse, to: Glimpse, { near }: Scene): number[] {
  const hidden = [0.2, 0.5, 0.8].map((share) => {
    const box = mix(from.box, to.box, share);
    const others = near[from.at.look.index + Math.round(share * looksBetween(from, to))]!(box);
    const covered = others.reduce(
      (sum, other) => sum + (other === from || other === to ? 0 : sharedArea(box, other.box)),
      0,
    );
    return Math.min(covered / area(box), 1);
  });
  const [a, b] = [from.at.look.camera, to.at.look.camera];
  const still = Math.hypot(from.box.x - to.box.x, from.box.y - to.box.y) / from.past.size;
  return [
    Math.min(...hidden),
    (hidden[0]! + hidden[1]! + hidden[2]!) / 3,
    squash(Math.hypot(a.x - b.x, a.y - b.y) / from.past.size),
    squash(2 * still),
  ];
}

export function linkCues({ out, into, from, to }: Pairing, scene: Scene): number[] {
  const { habits } = scene;
  const [early, late] = [along(from, -0.5, habits), along(to, 0.5, habits)];
  const [close, wide] = [misses(from, to), misses(early, late)];
  const seconds = secondsBetween(from, to);
  const returned = into.from && out.to && looksBetween(into.from, out.to) > 0;
  return [
    squash(heldAffinity(from, to, habits) / 3),
    squash(heldAffinity(early, late, habits) / 3),
    squash(reunionOdds(early.past, late.future, habits) / 3),
    returned ? 2.8 + squash(heldAffinity(into.from!, out.to!, habits) / 3) : 0,
    Math.log(seconds + 0.1),
    seconds / 5,
    iou(from.box, to.box),
    ...[close.apart, close.forward, close.backward, close.between, wide.between].map((off) =>
      squash(2 * off),
    ),
    squash((4 * wide.between) / (seconds + 1)),
    squash(4 * close.vertical),
    squash(2 * wide.turn),
    squash(2 * wide.speed),
    squash(10 * Math.abs(growth(from, to, 3))),
    squash(10 * Math.abs(growth(early, late, 3))),
    squash(5 * Math.abs(growth(early, late, 2))),
    squash(colourLikeness(from.past, to.future, habits)),
    squash(colourLikeness(early.past, late.future, habits)),
    +isScored(to.box),
    ...jointCues(out, from.lane.glimpses.length - from.index - 1, scene),
    ...jointCues(into, to.index, scene),
    ...sharing(out.to, 1, to, scene),
    ...sharing(into.from, -1, from, scene),
    ...wayCues(from, to, scene),
    ...edgeCues(from, 1, scene),
    ...edgeCues(to, -1, scene),
    ...sideCues(from, -1, habits),
    ...sideCues(to, 1, habits),
  ];
}
