import { mix, rounded } from "../box.ts";
import type { LinkedBox } from "../detection.ts";
import { fitKeyframes } from "./fit-keyframes.ts";
import type { FollowResult, FollowTask } from "./follow-task.ts";
import { fuse, type Fused } from "./fuse.ts";
import { legsOf, type Step } from "./legs.ts";
import type { Sighting } from "./pursuit.ts";

/** A box for each place after the first, up to the last sighting, with straight lines over the gaps. */
function bridge(path: Fused["path"], frameAt: (at: number) => number): LinkedBox[] {
  const boxes: LinkedBox[] = [];
  let before = 0;
  for (const [at, sighting] of path.entries()) {
    if (at === 0 || !sighting?.found) continue;
    for (let hidden = before + 1; hidden < at; hidden++) {
      const box = mix(path[before]!.box, sighting.box, (hidden - before) / (at - before));
      boxes.push({ frame: frameAt(hidden), ...rounded(box), score: 0, bridged: true });
    }
    boxes.push({ frame: frameAt(at), ...rounded(sighting.box), score: sighting.score, bridged: false });
    before = at;
  }
  return boxes;
}

function resultOf(
  { start, last, end }: FollowTask,
  [outward = [], homeward = []]: Sighting[][],
): FollowResult {
  const length = Math.abs(last - start.frame);
  const frameAt = (at: number) => start.frame + Math.sign(last - start.frame) * at;
  const inOrder = <T>(items: T[]) => (last < start.frame ? items.reverse() : items);
  if (!end) {
    const path = fitKeyframes(outward, start, length).map((seen, at) =>
      at ? seen : { ...seen, box: start },
    );
    return { boxes: inOrder(bridge(path, frameAt)), doubts: [] };
  }
  const { path, doubts } = fuse([start, end], length, outward, homeward);
  const boxes = bridge(path, frameAt).slice(0, -1);
  // Frames that neither direction has reached are not known to be hidden.
  const reached = (at: number) => at < outward.length || length - at < homeward.length;
  const settled = outward.length > 0 && homeward.length > 0 && !homeward.at(-1)!.found;
  return {
    boxes: inOrder(boxes.filter((_, index) => settled || reached(index + 1))),
    doubts: inOrder(doubts.map(frameAt)),
  };
}

/** Gathers the steps of a run, and tells at any time what they come to. */
export function gatherResults(tasks: readonly FollowTask[]) {
  const byTask = tasks.map((): Sighting[][] => []);
  const byLeg = legsOf(tasks).map(({ task }) => {
    const seen: Sighting[] = [];
    byTask[task]!.push(seen);
    return { task, seen };
  });
  const known = new Map<number, FollowResult>();
  return {
    add(steps: readonly Step[]): void {
      for (const step of steps) {
        const { task, seen } = byLeg[step.leg]!;
        seen.push(step);
        known.delete(task);
      }
    },
    results: (): FollowResult[] =>
      tasks.map((task, index) => {
        if (!known.has(index)) known.set(index, resultOf(task, byTask[index]!));
        return known.get(index)!;
      }),
  };
}
