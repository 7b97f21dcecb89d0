import { Menu as NativeMenu, type MenuItemConstructorOptions as Option } from "electron";
import type { Menu, MenuItem } from "../shared/desktop.ts";

const onMac = process.platform === "darwin";
const SEPARATOR: Option = { type: "separator" };

/** What the system expects at the end of these menus. On macOS, text fields get their keys from the menu. */
const STANDARD_ITEMS: Record<string, Option[]> = {
  File: [{ role: onMac ? "close" : "quit" }],
  Edit: onMac ? [{ role: "cut" }, { role: "copy" }, { role: "paste" }, { role: "selectAll" }] : [],
  View: [{ role: "togglefullscreen" }],
};

const KEY_NAMES: Record<string, string> = {
  "←": "Left",
  "→": "Right",
  "↑": "Up",
  "↓": "Down",
  "⌘": "Cmd",
  "⌥": "Alt",
  "⇧": "Shift",
  "−": "-",
  "+": "Plus",
};

const toAccelerator = (key: string) =>
  key
    .split(/\+(?!$)/)
    .map((part) => KEY_NAMES[part] ?? part)
    .join("+");

// A single ampersand would mark the next letter as a shortcut.
const toLabel = (title: string) => title.replaceAll("&", "&&");

function toOption(item: MenuItem | null, run: (command: string) => void): Option {
  if (!item) return SEPARATOR;
  return {
    id: item.command,
    label: toLabel(item.title),
    enabled: item.enabled,
    accelerator: item.key ? toAccelerator(item.key) : undefined,
    registerAccelerator: false,
    // macOS registers every key all the same, and the page has already had this one.
    click: (_item, _window, { triggeredByAccelerator }) => triggeredByAccelerator || run(item.command),
  };
}

let shownLayout = "";

export function showMenus(menus: Menu[], run: (command: string) => void): void {
  // Building the bar again would close an open menu, so that waits for a change of more than what is enabled.
  const layout = JSON.stringify(menus, (name, value: unknown) => (name === "enabled" ? undefined : value));
  if (layout === shownLayout) {
    for (const item of menus.flatMap(({ items }) => items)) {
      const shown = item && NativeMenu.getApplicationMenu()?.getMenuItemById(item.command);
      if (shown) shown.enabled = item.enabled;
    }
    return;
  }
  shownLayout = layout;
  const own = menus.map(({ title, items }) => ({
    label: toLabel(title),
    submenu: [...items.map((item) => toOption(item, run)), SEPARATOR, ...(STANDARD_ITEMS[title] ?? [])],
  }));
  const bar: Option[] = onMac ? [{ role: "appMenu" }, ...own, { role: "windowMenu" }] : own;
  NativeMenu.setApplicationMenu(NativeMenu.buildFromTemplate(bar));
}
