import { holds, type Range } from "../../range.ts";
import { groupBy } from "../../group-by.ts";
import { jointsOf, type Joint } from "./joints.ts";
import type { Networks } from "../cues/network.ts";
import { offersOf, type Offer } from "./offers.ts";
import { framesIn } from "../scene/sample.ts";
import { sceneOf, type Scene, type Setting } from "../scene/scene.ts";
import type { Stretch } from "../scene/stretches.ts";
import { suspectDrift } from "./suspect-drift.ts";
import { suspectIdentities } from "./suspect-identities.ts";
import { suspectFollowing, suspectGaps, suspectLabels, suspectLost, suspectStray } from "./suspect-lanes.ts";
import type { Suspicion } from "./suspicion.ts";
import type { Verdicts } from "./verdicts.ts";
import type { Work } from "../work.ts";

/** Anything less likely is not worth a person's key. A mistake of identity is the hardest to see unaided. */
const LEAST_LIKELIHOOD = { identity: 0.05, other: 0.15 };
/** A link that is this likely is asked about before anything else at its ends, since it would mend that too. */
const LINK_FIRST = 0.2;
const SAME_PLACE_SECONDS = 0.5;
const LOOSE_END_KINDS: Suspicion["kind"][] = ["lost", "gap", "jump"];

/** All that follows from a stretch's boxes, whatever people have said of them. */
export interface Study {
  core: Range;
  scene: Scene;
  joints: Joint[];
  offers: Offer[][];
  /** Those that are not about identity. */
  suspicions: Suspicion[];
}

export function* studyOf(
  { core, range, tracks }: Stretch,
  setting: Setting,
  networks: Networks,
): Work<Study> {
  const scene = yield* sceneOf(setting, tracks, range);
  const joints = yield* jointsOf(scene, networks.cut);
  const found = [yield* suspectDrift(scene), suspectLabels(scene)];
  for (const lane of scene.lanes) {
    found.push(
      suspectStray(lane, scene, networks.stray),
      suspectLost(lane, scene, setting, networks.lost),
      suspectGaps(lane, scene, setting),
      suspectFollowing(lane, scene, setting),
    );
    yield;
  }
  return { core, scene, joints, offers: yield* offersOf(joints, scene), suspicions: found.flat() };
}

/** Every unanswered suspicion in a stretch's core. */
export function* suspicionsOf(study: Study, verdicts: Verdicts, { link }: Networks): Work<Suspicion[]> {
  const isOpen = (own: Suspicion) =>
    own.likelihood >= LEAST_LIKELIHOOD[own.kind === "identity" ? "identity" : "other"] &&
    verdicts.isOpen(own);
  const open = [...(yield* suspectIdentities(study, verdicts, link)), ...study.suspicions].filter(isOpen);
  const linked = open.flatMap((own) =>
    own.kind === "identity" && own.likelihood > LINK_FIRST ? [own.links[0]!.from, own.spot] : [],
  );
  const linkedOn = groupBy(linked, ({ lane }) => lane);
  const reach = framesIn(SAME_PLACE_SECONDS, study.scene.video);
  const waitsForLink = ({ kind, spot }: Suspicion) =>
    LOOSE_END_KINDS.includes(kind) &&
    linkedOn.get(spot.lane)?.some(({ box }) => Math.abs(box.frame - spot.box.frame) <= reach);
  return open.filter((own) => holds(study.core, own.spot.box.frame) && !waitsForLink(own));
}
