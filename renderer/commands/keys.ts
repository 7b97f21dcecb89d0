import { getState, type State } from "../state/store.ts";
import type { Command } from "./command.ts";

const ON_MAC = navigator.userAgent.includes("Mac");
const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};
const MODIFIERS = ["Control", "Shift", "Alt", "AltGraph", "Meta"];

export const keysOf = (
  { id, keys = [] }: Command,
  settings: State["settings"] = getState().settings,
): string[] => settings.keys[id] ?? keys;

/** Such as "Ctrl+Shift+Z", where Ctrl is also the Mac's Command. Null for a modifier on its own. */
export function nameKey(event: KeyboardEvent): string | null {
  if (MODIFIERS.includes(event.key)) return null;
  // Other scripts, and Option on a Mac, give other characters for the letter keys.
  const letter = /^[ -~]$/.test(event.key) ? undefined : /^Key(.)$/.exec(event.code)?.[1];
  const key =
    letter ?? KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // Whether a symbol such as "?" needs Shift depends on the layout, so it does not count.
  const isSymbol = /^[ -@[-`{-~]$/.test(key);
  const modifiers = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...modifiers.filter(Boolean), key].join("+");
}

export const showKey = (key: string): string =>
  ON_MAC ? key.replace("Ctrl+", "⌘+").replace("Alt+", "⌥+") : key;
