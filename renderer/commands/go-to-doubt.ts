import { goTo } from "../state/playhead.ts";
import { select } from "../state/selection.ts";
import { defineCommand } from "./command.ts";

const seeker = (id: string, title: string, key: string, direction: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    when: ({ scene }) => scene.doubts.length > 0,
    run({ scene, frame }) {
      const doubts = direction > 0 ? scene.doubts : scene.doubts.toReversed();
      const next = doubts.find((doubt) => (doubt.frame - frame) * direction > 0) ?? doubts[0]!;
      select([next.track]);
      goTo(next.frame);
    },
  });

export const previousDoubt = seeker("previousDoubt", "Previous doubt", "[", -1);
export const nextDoubt = seeker("nextDoubt", "Next doubt", "]", 1);
