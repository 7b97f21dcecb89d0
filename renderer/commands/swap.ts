import { fromFrame } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { getState, setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const swap = defineCommand({
  id: "swap",
  title: "Swap identities from here",
  keys: ["S"],
  needs: "tracks",
  when: ({ tracks }) => tracks.length <= 2,
  edits: true,
  run({ tracks: [first, second], range, frame }) {
    const swapWith = (other: number, from: number) =>
      apply({ type: "swap", tracks: [first!.key, other], range: range ?? fromFrame(from) });
    if (second) return swapWith(second.key, frame);
    const onPick = (other: number) => void swapWith(other, getState().frame);
    return setState({ tool: { kind: "pick", prompt: `Click the track to swap with ${first!.id}`, onPick } });
  },
});
