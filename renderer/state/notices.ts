import { readBackupOffer } from "../../shared/backup-offer.ts";
import type { Report } from "../../shared/calls/call-group.ts";
import { describeError, SAVE_FAILED } from "../../shared/user-error.ts";
import { askToRestore } from "./backup.ts";
import { getState, setState } from "./store.ts";

export interface Action {
  title: string;
  run: () => void;
}

export interface Notice {
  kind: "done" | "error";
  text: string;
  notes?: string[];
  actions?: Action[];
}

const SHORTEST_MILLISECONDS = 4000;
const MILLISECONDS_PER_LETTER = 60;

/** Shows one line on the stage, for as long as it takes to read. */
export function announce(notice: Notice): void {
  setState({ notice });
  const letters = [notice.text, ...(notice.notes ?? [])].join("").length;
  window.setTimeout(
    () => getState().notice === notice && setState({ notice: null }),
    SHORTEST_MILLISECONDS + letters * MILLISECONDS_PER_LETTER,
  );
}

export const announceReport = ({ title, notes }: Report, ...actions: Action[]): void =>
  announce({ kind: "done", text: title, notes, actions });

/** A failure to save stays on screen until a save succeeds. */
export function showError(error: unknown): void {
  const text = describeError(error);
  const offer = readBackupOffer(text);
  if (offer) askToRestore(offer).catch(showError);
  else if (text.startsWith(SAVE_FAILED)) setState({ saveFailure: text });
  else announce({ kind: "error", text });
}
