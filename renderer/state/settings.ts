import { engine } from "../engine.ts";
import { showError } from "./notices.ts";
import { DEFAULT_SETTINGS, getState, setState, type State } from "./store.ts";

export async function loadSettings(): Promise<void> {
  setState({ settings: { ...DEFAULT_SETTINGS, ...(await engine.readSettings()) } });
}

export function changeSettings(changes: Partial<State["settings"]>): void {
  const settings = { ...getState().settings, ...changes };
  setState({ settings });
  engine.saveSettings(settings).catch(showError);
}
