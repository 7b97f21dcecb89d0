import { Command as List } from "cmdk";
import { contextOf, isEnabled, runCommand, type Command } from "../commands/command.ts";
import { MENUS } from "../commands/menus.ts";
import { Key } from "../controls/command-button.tsx";
import { getState } from "../state/store.ts";
import { Dialog, showDialog } from "./dialog.tsx";

/** Every typed word must be in the title. Matching scattered letters finds too much among such similar titles. */
function matches(title: string, search: string): number {
  const [text, typed] = [title.toLowerCase(), search.toLowerCase()];
  if (text.startsWith(typed)) return 1;
  return typed.split(/\s+/).every((word) => text.includes(word)) ? 0.5 : 0;
}

export async function showPalette(): Promise<void> {
  const context = contextOf(getState());
  const chosen = await showDialog<Command>((close) => (
    <Dialog title="Find a command" close={close} className="palette">
      <List label="Find a command" filter={matches} loop>
        <List.Input data-autofocus placeholder="Type a command" />
        <List.List>
          <List.Empty>No command has these words.</List.Empty>
          {Object.entries(MENUS).map(([menu, groups]) => (
            <List.Group key={menu} heading={menu}>
              {groups.flat().map((command) => (
                <List.Item
                  key={command.id}
                  className="menu-item"
                  value={command.title}
                  disabled={!isEnabled(command, context)}
                  onSelect={() => close(command)}
                >
                  <span>{command.title}</span>
                  <Key command={command} />
                </List.Item>
              ))}
            </List.Group>
          ))}
        </List.List>
      </List>
    </Dialog>
  ));
  if (chosen) runCommand(chosen);
}
