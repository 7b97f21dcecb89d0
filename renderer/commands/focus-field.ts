import { flushSync } from "react-dom";
import { setState, type State } from "../state/store.ts";
import { defineCommand } from "./command.ts";

const focuser = (id: string, title: string, key: string, showing: Partial<State>) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    run() {
      flushSync(() => setState(showing));
      document.querySelector<HTMLInputElement>(`[data-command=${id}]`)?.focus();
    },
  });

export const goToFrame = focuser("goToFrame", "Go to frame…", "Ctrl+G", { playing: false });
export const findTrack = focuser("findTrack", "Find a track…", "Ctrl+F", { tab: "Tracks" });
