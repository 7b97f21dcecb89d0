import type { Answer, Decision } from "../project/records.ts";
import { holds } from "../range.ts";
import type { Networks } from "./network.ts";
import { sceneOf, type Setting } from "./scene.ts";
import type { Stretch } from "./stretches.ts";
import { suspectDrift } from "./suspect-drift.ts";
import { suspectIdentities } from "./suspect-identities.ts";
import { suspectFollowing, suspectGaps, suspectLabels, suspectLost, suspectStray } from "./suspect-lanes.ts";
import type { Suspicion } from "./suspicion.ts";
import { Verdicts } from "./verdicts.ts";
import type { Work } from "./work.ts";

/** Anything less likely is not worth a person's look. */
const LEAST_LIKELIHOOD = 0.01;

/** Every unanswered suspicion in a stretch's core. */
export function* examine(
  { core, range, tracks }: Stretch,
  setting: Setting,
  { decisions, answers }: { decisions: Decision[]; answers: Answer[] },
  networks: Networks,
): Work<Suspicion[]> {
  const scene = yield* sceneOf(setting, tracks, range);
  const verdicts = new Verdicts(scene, setting.read, decisions, answers);
  const found = [
    yield* suspectIdentities(scene, verdicts, networks),
    yield* suspectDrift(scene, setting.read),
    suspectLabels(scene),
  ];
  for (const lane of scene.lanes) {
    found.push(suspectStray(lane, scene, networks.stray));
    for (const suspect of [suspectGaps, suspectLost, suspectFollowing])
      found.push(suspect(lane, scene, setting));
    yield;
  }
  return found
    .flat()
    .filter(
      (own) => own.likelihood >= LEAST_LIKELIHOOD && holds(core, own.spot.box.frame) && verdicts.isOpen(own),
    );
}
