import { keyframesOf } from "../../shared/project/track-facts.ts";
import { goTo } from "../state/playhead.ts";
import { defineCommand } from "./command.ts";

const seeker = (id: string, title: string, key: string, direction: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "track",
    repeats: true,
    // The ends of spans count too: a tracked track has no keyframes, and its breaks are what needs a look.
    run({ track, frame }) {
      const stops = [...keyframesOf(track), ...track.spans.flatMap(({ first, last }) => [first, last])];
      const ahead = stops
        .filter((stop) => (stop - frame) * direction > 0)
        .sort((a, b) => (a - b) * direction);
      goTo(ahead[0] ?? frame);
    },
  });

export const previousKeyframe = seeker("previousKeyframe", "Previous keyframe or break", "E", -1);
export const nextKeyframe = seeker("nextKeyframe", "Next keyframe or break", "R", 1);
