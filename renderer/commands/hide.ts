import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

const allHidden = ({ selection, hidden }: { selection: number[]; hidden: number[] }) =>
  selection.length > 0 && new Set([...hidden, ...selection]).size === hidden.length;

export const toggleHidden = defineCommand({
  id: "hide",
  title: "Hide",
  keys: ["H"],
  needs: "tracks",
  isOn: allHidden,
  run({ selection, hidden }) {
    const chosen = new Set(selection);
    const others = hidden.filter((key) => !chosen.has(key));
    setState({ hidden: allHidden({ selection, hidden }) ? others : [...others, ...selection] });
  },
});

export const showAll = defineCommand({
  id: "showAll",
  title: "Show all hidden tracks",
  keys: ["Shift+H"],
  needs: "video",
  when: ({ hidden }) => hidden.length > 0,
  run: () => setState({ hidden: [] }),
});
