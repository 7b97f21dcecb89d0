import { contextOf, isEnabled, runCommand } from "./commands/command.ts";
import { keysOf, nameKey } from "./commands/keys.ts";
import { COMMANDS } from "./commands/menus.ts";
import { getState } from "./state/store.ts";

const TYPING = "input:not([type=checkbox], [type=range]), textarea, select, [role=dialog], [role=menu]";
/** Keys that a control reached by keyboard needs for itself. */
const CONTROL_KEYS = ["Space", "Enter", "←", "→", "↑", "↓", "Home", "End"];

function belongsToFocus(key: string, target: Element): boolean {
  if (target.closest(TYPING)) return true;
  if (target.closest("[data-surface]")) return false;
  return (
    key.endsWith("Tab") || (CONTROL_KEYS.includes(key) && target.matches(":is(button, input):focus-visible"))
  );
}

export function listenToKeys(): void {
  window.addEventListener("keydown", (event) => {
    const key = nameKey(event);
    if (
      !key ||
      event.defaultPrevented ||
      getState().dialogs.length > 0 ||
      belongsToFocus(key, event.target as Element)
    )
      return;
    // A few keys serve one command in the Review or Quality tab, and another elsewhere.
    const bound = COMMANDS.filter((candidate) => keysOf(candidate).includes(key));
    const command = bound.find((candidate) => isEnabled(candidate, contextOf(getState()))) ?? bound[0];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) runCommand(command);
  });
}
