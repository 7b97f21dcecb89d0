import type { Anchor } from "../project/records.ts";
import { keepApart, type Claim } from "./keep-apart.ts";
import type { Leg, Step } from "./legs.ts";
import type { Pursuit } from "./pursuit.ts";

export interface Chase {
  begin(start: Anchor, memories: readonly Anchor[]): Promise<Pursuit>;
  /** Frames for which a lost object is looked for. More outlasts longer absences, and wastes more on an exit. */
  patience: number;
  /** Counts every box as found, whatever the model thinks of it. */
  keepEveryBox?: boolean;
  /** Called before a frame is looked at, with the one that will follow, if any. */
  onFrame?(frame: number, next: number | undefined): void;
}

export interface Advance {
  steps: Step[];
  /** Frames of legs that this has dealt with, counting those of a leg that gave up. */
  frames: number;
}

type Runner = Claim & { leg: Leg; index: number };

/** Runs all legs of one direction together, frame by frame, so that each frame is decoded once. */
async function* sweep(legs: readonly Leg[], direction: number, chase: Chase): AsyncGenerator<Advance> {
  const waiting = [...legs.entries()]
    .filter(([, leg]) => leg.direction === direction)
    .sort(([, a], [, b]) => direction * (b.start.frame - a.start.frame));
  let runners: Runner[] = [];
  for (let frame = 0; runners.length > 0 || waiting.length > 0;) {
    if (runners.length === 0) frame = waiting.at(-1)![1].start.frame;
    const steps: Step[] = [];
    while (waiting.at(-1)?.[1].start.frame === frame) {
      const [index, leg] = waiting.pop()!;
      const pursuit = await chase.begin(leg.start, leg.memories);
      const sighting = { box: pursuit.startBox ?? leg.start, score: 1, found: true };
      runners.push({ leg, index, object: leg.object, pursuit, sighting, lastSeen: leg.start, missed: 0 });
      steps.push({ ...sighting, leg: index, final: false });
    }

    frame += direction;
    chase.onFrame?.(frame, runners.some(({ leg }) => leg.last !== frame) ? frame + direction : undefined);
    for (const runner of runners) {
      runner.sighting = await runner.pursuit.step(frame);
      if (chase.keepEveryBox) runner.sighting = { ...runner.sighting, found: true };
    }
    await keepApart(runners);

    let frames = runners.length;
    runners = runners.filter((runner) => {
      const { sighting, index, leg } = runner;
      runner.missed = sighting.found ? 0 : runner.missed + 1;
      if (sighting.found) runner.lastSeen = sighting.box;
      const final = frame === leg.last || runner.missed > chase.patience;
      steps.push({ ...sighting, leg: index, final });
      if (final) frames += Math.abs(leg.last - frame);
      return !final;
    });
    yield { steps, frames };
  }
}

/** Follows every leg, those in the first one's direction first. It keeps nothing of the frames it has passed. */
export async function* runLegs(legs: readonly Leg[], chase: Chase): AsyncGenerator<Advance> {
  const direction = legs[0]?.direction ?? 1;
  yield* sweep(legs, direction, chase);
  yield* sweep(legs, -direction, chase);
}
