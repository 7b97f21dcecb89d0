import { extentOf, isChecked } from "../../shared/project/track-facts.ts";
import { goTo } from "../state/playhead.ts";
import { select } from "../state/selection.ts";
import { defineCommand } from "./command.ts";

const seeker = (id: string, title: string, key: string, direction: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    when: ({ scene }) => !scene.tracks.every(isChecked),
    // After the edit that marks this one checked.
    edits: true,
    run({ scene, tracks: [current] }) {
      const unchecked = scene.tracks.filter((track) => !isChecked(track));
      const inOrder = direction > 0 ? unchecked : unchecked.reverse();
      const next = inOrder.find((track) => current && (track.id - current.id) * direction > 0) ?? inOrder[0]!;
      select([next.key]);
      goTo(extentOf(next).first);
    },
  });

export const nextUnchecked = seeker("nextUnchecked", "Next unchecked track", "PageDown", 1);
export const previousUnchecked = seeker("previousUnchecked", "Previous unchecked track", "PageUp", -1);
