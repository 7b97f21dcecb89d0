import { apply } from "../state/editing.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const merge = defineCommand({
  id: "merge",
  title: "Merge",
  keys: ["M"],
  needs: "tracks",
  edits: true,
  run({ selection, tracks }) {
    if (selection.length > 1) return apply({ type: "merge", tracks: selection });
    const onPick = (other: number) => void apply({ type: "merge", tracks: [...selection, other] });
    return setState({
      tool: { kind: "pick", prompt: `Click the track to merge with ${tracks[0]!.id}`, onPick },
    });
  },
});
