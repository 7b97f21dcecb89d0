import type { Desktop } from "../shared/desktop.ts";
import { contextOf, isEnabled, runCommand } from "./commands/command.ts";
import { keysOf, showKey } from "./commands/keys.ts";
import { COMMANDS, MENUS } from "./commands/menus.ts";
import { getState, useApp } from "./state/store.ts";

/** Nobody opens a menu sooner than this after their last action. */
const DELAY_MILLISECONDS = 150;

export function keepMenusCurrent(desktop: Desktop): void {
  let [sent, waiting] = ["", false];
  function send() {
    waiting = false;
    const context = contextOf(getState());
    const menus = Object.entries(MENUS).map(([title, groups]) => ({
      title,
      items: groups
        .flatMap((group) => [
          null,
          ...group.map((command) => ({
            command: command.id,
            title: command.title,
            key: keysOf(command).map(showKey)[0] ?? null,
            enabled: context.dialogs.length === 0 && isEnabled(command, context),
          })),
        ])
        .slice(1),
    }));
    if (sent !== (sent = JSON.stringify(menus))) desktop.setMenus(menus);
  }
  send();
  useApp.subscribe(() => {
    if (!waiting) window.setTimeout(send, DELAY_MILLISECONDS);
    waiting = true;
  });
  desktop.onMenuCommand((id) => COMMANDS.filter((command) => command.id === id).forEach(runCommand));
}
