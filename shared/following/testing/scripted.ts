import type { Box } from "../../box.ts";
import type { Anchor } from "../../project/records.ts";
import type { FollowTask } from "../follow-task.ts";
import { legsOf } from "../legs.ts";
import { gatherResults } from "../results.ts";
import { runLegs, type Chase } from "../run-legs.ts";

export const boxAt = (x: number, y = 0): Box => ({ x, y, width: 20, height: 20 });
export const anchorAt = (frame: number, x: number, y = 0): Anchor => ({ frame, ...boxAt(x, y) });

/** What a model that began at `start` sees on a frame; null where it sees nothing. */
export type Script = (frame: number, start: Anchor, taken: readonly Box[]) => Box | null;

export function scripted(script: Script): Chase["begin"] {
  return (start) => {
    let current = start.frame;
    const see = (taken: readonly Box[]) => {
      const box = script(current, start, taken);
      return Promise.resolve({ box: box ?? boxAt(-500), score: box ? 0.9 : 0, found: box !== null });
    };
    return Promise.resolve({ step: (frame) => ((current = frame), see([])), stepAgain: see });
  };
}

/** The results of a whole run, or of its first `advances`, and the frames that it counted as dealt with. */
export async function followScript(
  tasks: FollowTask[],
  script: Script,
  chase: Partial<Chase> = {},
  advances = Infinity,
) {
  const gathered = gatherResults(tasks);
  let done = 0;
  for await (const { steps, frames } of runLegs(legsOf(tasks), {
    begin: scripted(script),
    patience: 100,
    ...chase,
  })) {
    gathered.add(steps);
    done += frames;
    if (--advances === 0) break;
  }
  return { results: gathered.results(), done };
}
