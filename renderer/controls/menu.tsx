import { CheckIcon, ChevronRight } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { contextOf, isEnabled, runCommand, type Command } from "../commands/command.ts";
import { focusStage } from "../stage/focus-stage.ts";
import { getState } from "../state/store.ts";
import { Key } from "./command-button.tsx";

export function Menu({
  trigger,
  open,
  onClose,
  children,
}: {
  trigger: ReactElement;
  open?: boolean;
  onClose?: () => void;
  children: ReactNode;
}) {
  const returnFocus = (event: Event) => {
    event.preventDefault();
    if (getState().dialogs.length === 0 && !(document.activeElement instanceof HTMLInputElement))
      focusStage();
  };
  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={(isOpen) => isOpen || onClose?.()}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function Submenu({ title, children }: { title: string; children: ReactNode }) {
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="menu-item">
        <span>{title}</span>
        <ChevronRight />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="menu" collisionPadding={8}>
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

export function CommandItems({ groups }: { groups: Command[][] }) {
  const context = contextOf(getState());
  return groups.map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <DropdownMenu.Separator className="menu-separator" />}
      {group.map((command) => (
        <DropdownMenu.Item
          key={command.id}
          className="menu-item"
          disabled={!isEnabled(command, context)}
          onSelect={() => runCommand(command)}
        >
          <span>{command.title}</span>
          {command.isOn?.(context) && <CheckIcon aria-label="on" />}
          <Key command={command} />
        </DropdownMenu.Item>
      ))}
    </Fragment>
  ));
}
