import { centre, iou } from "../../box.ts";
import { SAME_OBJECT_IOU } from "../../edits/decisions.ts";
import { sizeOf } from "../../linking/sighting.ts";
import { boxAt } from "../../project/box-at.ts";
import type { ReadChunk } from "../../project/chunk.ts";
import type { Anchor, Answer, Decision, DoubtKind } from "../../project/records.ts";
import { holds } from "../../range.ts";
import type { Joint } from "./joints.ts";
import type { Offer } from "./offers.ts";
import { framesIn } from "../scene/sample.ts";
import type { Scene } from "../scene/scene.ts";
import type { Spot, Suspicion } from "./suspicion.ts";

/** What is said of a place holds for this long before and after it, since doubts shift a little with each edit. */
const REACH_SECONDS = 0.75;
/** A decision bears on links this near to it, in seconds and in object sizes. */
const BEARING = { seconds: 2, sizes: 1.5 };

const IDENTITY: DoubtKind[] = ["switch", "break", "duplicate", "jump"];
const ANSWERED_BY: Record<Suspicion["kind"], DoubtKind[]> = {
  identity: IDENTITY,
  jump: IDENTITY,
  duplicate: ["duplicate"],
  "false-track": ["false-track"],
  // Whoever merged two tracks and left the gap has chosen that.
  gap: ["missed", "break"],
  lost: ["missed"],
  drift: ["drift"],
  label: ["label"],
  follow: ["follow"],
};
const WHOLE_TRACK: Suspicion["kind"][] = ["duplicate", "false-track", "label"];

interface Place {
  lane: number;
  frame: number;
}

/** What people have said about a scene, laid on the tracks that are now at those places. */
export class Verdicts {
  private readonly reach: number;
  private readonly same: [Place, Place][] = [];
  private readonly different: [Place, Place][] = [];
  private readonly decided: Anchor[];
  private readonly answered: (Place & Pick<Answer, "kind" | "accepted">)[];

  constructor(
    private readonly scene: Scene,
    private readonly read: ReadChunk,
    decisions: readonly Decision[],
    answers: readonly Answer[],
  ) {
    this.reach = framesIn(REACH_SECONDS, scene.video);
    const onIdentity = decisions.filter(({ kind }) => kind !== "not-object");
    this.decided = onIdentity.flatMap(({ anchors }) => anchors);
    for (const { kind, anchors } of onIdentity) {
      const [a, b] = anchors.map((anchor) => this.placeOf(anchor));
      if (a && b) (kind === "same" ? this.same : this.different).push([a, b]);
    }
    this.answered = answers.flatMap(({ kind, accepted, anchors }) =>
      anchors.flatMap((anchor) => this.placeOf(anchor) ?? []).map((place) => ({ ...place, kind, accepted })),
    );
  }

  /** Whether a person has said that the track is one object across this joint. */
  pins({ from, to }: Joint): boolean {
    if (!from || !to) return false;
    const { number } = to.lane;
    return this.same.some(
      ([a, b]) =>
        a.lane === number &&
        b.lane === number &&
        to.box.frame >= a.frame - this.reach &&
        from.box.frame <= b.frame + this.reach,
    );
  }

  /** Whether the link would put two places that a person told apart into one track. */
  forbids({ from, to }: Offer): boolean {
    const joins = (a: Place, b: Place) =>
      a.lane === from.lane.number &&
      b.lane === to.lane.number &&
      a.frame <= from.box.frame + this.reach &&
      b.frame >= to.box.frame - this.reach;
    return this.different.some(([a, b]) => joins(a, b) || joins(b, a));
  }

  bearsOn({ from, to }: Offer): boolean {
    const frames = framesIn(BEARING.seconds, this.scene.video);
    const isBeside = (anchor: Anchor, box: Anchor) =>
      Math.abs(anchor.frame - box.frame) <= frames &&
      Math.hypot(centre(anchor).x - centre(box).x, centre(anchor).y - centre(box).y) <
        BEARING.sizes * sizeOf(box);
    return this.decided.some((anchor) => isBeside(anchor, from.box) || isBeside(anchor, to.box));
  }

  /** Whether a person has turned down a change of the linker's here. */
  refusedRelink(spot: Spot): boolean {
    return this.answersAt(spot, this.reach).some(({ kind, accepted }) => kind === "relink" && !accepted);
  }

  isOpen({ kind, spot }: Suspicion): boolean {
    const reach = WHOLE_TRACK.includes(kind) ? Infinity : this.reach;
    // An accepted fix of identity is kept by its decisions, and the ends that it leaves loose are new questions.
    const isIdentity = ANSWERED_BY[kind] === IDENTITY;
    return !this.answersAt(spot, reach).some(
      (answer) => ANSWERED_BY[kind].includes(answer.kind) && !(isIdentity && answer.accepted),
    );
  }

  private answersAt({ lane, box }: Spot, reach: number) {
    return this.answered.filter(
      (answer) => answer.lane === lane && Math.abs(answer.frame - box.frame) <= reach,
    );
  }

  private placeOf(anchor: Anchor): Place | undefined {
    if (!holds(this.scene.range, anchor.frame)) return undefined;
    let [lane, most] = [undefined as number | undefined, SAME_OBJECT_IOU];
    for (const { track, number } of this.scene.lanes) {
      const box = boxAt(track, anchor.frame, this.read);
      const overlap = box ? iou(box, anchor) : 0;
      if (overlap > most) [lane, most] = [number, overlap];
    }
    return lane === undefined ? undefined : { lane, frame: anchor.frame };
  }
}
