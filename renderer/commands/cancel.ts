import { select } from "../state/selection.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const cancel = defineCommand({
  id: "cancel",
  title: "Cancel, or deselect",
  keys: ["Esc"],
  needs: "video",
  run({ tool, range, selection, activeRegion }) {
    if (tool.kind !== "select") setState({ tool: { kind: "select" } });
    else if (range) setState({ range: null });
    else if (selection.length > 0 || activeRegion !== null) select([]);
    // The way out for the keyboard, since the stage and the timeline keep Tab for themselves.
    else document.querySelector<HTMLElement>("[data-focus-home]")?.focus();
  },
});
