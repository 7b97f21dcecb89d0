import type { Anchor } from "../project/records.ts";
import type { FollowTask } from "./follow-task.ts";
import type { Sighting } from "./pursuit.ts";

/** One direction of a task. */
export interface Leg extends Omit<FollowTask, "end" | "wholeIn"> {
  task: number;
  direction: 1 | -1;
}

/** What a leg saw next. Its first step is on the start frame, and each later one a frame further. */
export interface Step extends Sighting {
  leg: number;
  /** Whether the leg ends here, on its last frame or because the object is lost for good. */
  final: boolean;
}

/** A task between two keyframes has two legs, each of which runs onto the other's keyframe. */
export const legsOf = (tasks: readonly FollowTask[]): Leg[] =>
  tasks.flatMap(({ object, start, last, end, memories }, task) => {
    const leg = (from: Anchor, to: number, known: Anchor[]): Leg => ({
      task,
      object,
      start: from,
      last: to,
      direction: to > from.frame ? 1 : -1,
      memories: [...new Map(known.map((anchor) => [anchor.frame, anchor])).values()].filter(
        ({ frame }) => frame !== from.frame,
      ),
    });
    if (Math.abs(last - start.frame) < (end ? 2 : 1)) return [];
    return end
      ? [leg(start, last, [...memories, end]), leg(end, start.frame, [...memories, start])]
      : [leg(start, last, memories)];
  });

export const framesOf = ({ start, last }: Leg): number => Math.abs(last - start.frame);
