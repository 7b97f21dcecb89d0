import { holds, type Range } from "../range.ts";
import { jointsOf, type Joint } from "./joints.ts";
import type { Networks } from "./network.ts";
import { offersOf, type Offer } from "./offers.ts";
import { sceneOf, type Scene, type Setting } from "./scene.ts";
import type { Stretch } from "./stretches.ts";
import { suspectDrift } from "./suspect-drift.ts";
import { suspectIdentities } from "./suspect-identities.ts";
import { suspectFollowing, suspectGaps, suspectLabels, suspectLost, suspectStray } from "./suspect-lanes.ts";
import type { Suspicion } from "./suspicion.ts";
import type { Verdicts } from "./verdicts.ts";
import type { Work } from "./work.ts";

/** Anything less likely is not worth a person's look. */
const LEAST_LIKELIHOOD = 0.02;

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
    found.push(suspectStray(lane, scene, networks.stray));
    for (const suspect of [suspectGaps, suspectLost, suspectFollowing])
      found.push(suspect(lane, scene, setting));
    yield;
  }
  return { core, scene, joints, offers: yield* offersOf(joints, scene), suspicions: found.flat() };
}

/** Every unanswered suspicion in a stretch's core. */
export function* suspicionsOf(study: Study, verdicts: Verdicts, { link }: Networks): Work<Suspicion[]> {
  return [...(yield* suspectIdentities(study, verdicts, link)), ...study.suspicions].filter(
    (own) =>
      own.likelihood >= LEAST_LIKELIHOOD && holds(study.core, own.spot.box.frame) && verdicts.isOpen(own),
  );
}
