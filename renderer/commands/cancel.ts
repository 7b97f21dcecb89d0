import { engine } from "../engine.ts";
import { isFollowing } from "../state/following.ts";
import { select } from "../state/selection.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const cancel = defineCommand({
  id: "cancel",
  title: "Cancel, stop following, or deselect",
  keys: ["Esc"],
  needs: "video",
  async run({ tool, range, selection, activeRegion }) {
    if (tool.kind !== "select") setState({ tool: { kind: "select" } });
    else if (isFollowing()) await engine.cancelJob();
    else if (range) setState({ range: null });
    else if (selection.length > 0 || activeRegion !== null) select([]);
    // The way out for the keyboard, since the stage and the timeline keep Tab for themselves.
    else document.querySelector<HTMLElement>("[data-focus-home]")?.focus();
  },
});
