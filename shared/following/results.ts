import { mix, rounded } from "../box.ts";
import type { LinkedBox } from "../detection.ts";
import { evenOutSizes } from "./even-sizes.ts";
import { fitKeyframes } from "./fit-keyframes.ts";
import type { FollowResult, FollowTask } from "./follow-task.ts";
import { fuse, type Fused } from "./fuse.ts";
import { legsOf, type Step } from "./legs.ts";
import { wholeBoxes } from "./whole-boxes.ts";

/** A box for each sighting after the first, and straight lines over the gaps that are known to hide the object. */
function bridge(
  path: Fused["path"],
  frameAt: (at: number) => number,
  isHidden: (before: number, after: number) => boolean = () => true,
): LinkedBox[] {
  const boxes: LinkedBox[] = [];
  let before = 0;
  for (const [at, sighting] of path.entries()) {
    if (at === 0 || !sighting?.found) continue;
    for (let between = before + 1; between < at && isHidden(before, at); between++) {
      const box = mix(path[before]!.box, sighting.box, (between - before) / (at - before));
      boxes.push({ frame: frameAt(between), ...rounded(box), score: 0, bridged: true });
    }
    boxes.push({ frame: frameAt(at), ...rounded(sighting.box), score: sighting.score, bridged: false });
    before = at;
  }
  return boxes;
}

function resultOf({ start, last, end, wholeIn }: FollowTask, legs: Step[][]): FollowResult {
  const length = Math.abs(last - start.frame);
  const [outward = [], homeward = []] = legs.map((steps, isHomeward) => {
    const seen = evenOutSizes(steps);
    const [from, to] = isHomeward ? [end!, start] : [start, end];
    return wholeIn ? wholeBoxes(seen, wholeIn, from, seen.length > length ? to : undefined) : seen;
  });
  const frameAt = (at: number) => start.frame + Math.sign(last - start.frame) * at;
  const inOrder = <T>(items: T[]) => (last < start.frame ? items.reverse() : items);
  if (!end) {
    const path = fitKeyframes(outward, start, length).map((seen, at) =>
      at ? seen : { ...seen, box: start },
    );
    return { boxes: inOrder(bridge(path, frameAt)), doubts: [] };
  }
  const { path, doubts } = fuse([start, end], length, outward, homeward);
  const finished = legs.length > 0 && legs.every((steps) => steps.at(-1)?.final);
  const wasSearched = (before: number, after: number) =>
    finished || after < outward.length || length - before < homeward.length;
  return {
    boxes: inOrder(bridge(path, frameAt, wasSearched).slice(0, -1)),
    doubts: inOrder(doubts.map(frameAt)),
  };
}

/** Gathers the steps of a run, and tells at any time what they come to. */
export function gatherResults(tasks: readonly FollowTask[]) {
  const byTask = tasks.map((): Step[][] => []);
  const byLeg = legsOf(tasks).map(({ task }) => {
    const seen: Step[] = [];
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
