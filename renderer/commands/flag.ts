import { fromFrame } from "../../shared/range.ts";
import { frameFrom } from "../../shared/project/box-at.ts";
import { apply } from "../state/editing.ts";
import { fetchBox } from "../state/chunks.ts";
import { defineCommand } from "./command.ts";

const flagger = (flag: "occluded" | "ignore", title: string, key: string) =>
  defineCommand({
    id: flag,
    title,
    keys: [key],
    needs: "tracks",
    edits: true,
    async run({ tracks: [first], selection, frame, range: selected }) {
      const range = selected ?? fromFrame(frame);
      const box = await fetchBox(first!, frameFrom(first!, range.first) ?? range.first);
      await apply({ type: "setProperties", tracks: selection, range, properties: { [flag]: !box?.[flag] } });
    },
  });

// Like CVAT's switch: on where the object goes behind something, and off again where it comes out.
export const toggleOccluded = flagger("occluded", "Occluded from here", "Q");
export const toggleIgnore = flagger("ignore", "Ignore from here", "B");
