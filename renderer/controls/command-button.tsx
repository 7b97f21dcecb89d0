import type { LucideIcon } from "lucide-react";
import type { ButtonHTMLAttributes, ReactNode } from "react";
import { contextOf, isEnabled, runCommand, type Command } from "../commands/command.ts";
import { keysOf, showKey } from "../commands/keys.ts";
import { useApp } from "../state/store.ts";

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: LucideIcon;
}

/** A click leaves the focus where it was, so that the next key still goes to the stage. */
export function Button({ icon: Icon, children, className = "", title, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${children ? "" : "icon-only"} ${className}`}
      title={title}
      aria-label={children ? undefined : title}
      onMouseDown={(event) => event.preventDefault()}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function useKey(command: Command): string | undefined {
  return useApp(({ settings }) => keysOf(command, settings).map(showKey)[0]);
}

export function Key({ command }: { command: Command }) {
  const key = useKey(command);
  return key ? <kbd aria-hidden>{key}</kbd> : null;
}

export function CommandButton({
  command,
  children,
  showsKey = false,
  ...rest
}: ButtonProps & { command: Command; children?: ReactNode; showsKey?: boolean }) {
  const enabled = useApp((state) => isEnabled(command, contextOf(state)));
  const on = useApp((state) => command.isOn?.(contextOf(state)));
  const key = useKey(command);
  const name = command.title.replace("…", "");
  return (
    <Button
      title={key ? `${name} (${key})` : name}
      aria-label={children ? undefined : name}
      disabled={!enabled}
      aria-pressed={on}
      onClick={() => runCommand(command)}
      {...rest}
    >
      {children && (
        <>
          {children}
          {showsKey && <Key command={command} />}
        </>
      )}
    </Button>
  );
}
