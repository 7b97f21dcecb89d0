import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { Fragment, useState, type ReactNode } from "react";
import { describeError } from "../../shared/user-error.ts";
import { Button } from "../controls/command-button.tsx";
import { focusStage } from "../stage/focus-stage.ts";
import { getState, setState } from "../state/store.ts";

export type Close<Answer = never> = (answer?: Answer) => void;

let opened = 0;

/** Shows a dialog over any that is open. Resolves with its answer, or undefined if it is dismissed. */
export function showDialog<Answer = never>(
  render: (close: Close<Answer>) => ReactNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const close: Close<Answer> = (answer) => {
      setState(({ dialogs }) => ({ dialogs: dialogs.filter((other) => other !== dialog) }));
      resolve(answer);
    };
    const dialog = <Fragment key={++opened}>{render(close)}</Fragment>;
    setState(({ dialogs }) => ({ dialogs: [...dialogs, dialog], playing: false }));
  });
}

interface DialogProps {
  title: string;
  close: Close;
  className?: string;
  /** The main button, which Enter presses. If it throws, the dialog stays and shows why. */
  submit?: { title: string; disabled?: boolean; run: () => unknown };
  /** Other buttons, at the left of the footer. */
  footer?: ReactNode;
  children?: ReactNode;
}

export function Dialog({ title, close, className = "", submit, footer, children }: DialogProps) {
  const [failure, setFailure] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  async function run() {
    setBusy(true);
    try {
      await submit?.run();
    } catch (error) {
      setFailure(describeError(error));
    }
    setBusy(false);
  }
  const takeFocus = (event: Event) => {
    event.preventDefault();
    const content = event.target as HTMLElement;
    const first =
      content.querySelector<HTMLElement>("[data-autofocus]") ??
      content.querySelector<HTMLElement>("[type=submit]:enabled");
    (first ?? content).focus();
    if (first instanceof HTMLInputElement) first.select();
  };
  return (
    <Radix.Root open onOpenChange={() => close()}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content
            className={`dialog ${className}`}
            aria-describedby={undefined}
            onOpenAutoFocus={takeFocus}
            onCloseAutoFocus={(event) => {
              if (getState().dialogs.length > 0) return;
              event.preventDefault();
              if (document.activeElement === document.body) focusStage();
            }}
          >
            <form
              onKeyDown={(event) => {
                // Browsers submit at Enter only from text fields.
                if (event.key !== "Enter" || !(event.target as Element).matches("select, [role=radio]"))
                  return;
                event.preventDefault();
                if (!submit?.disabled) event.currentTarget.requestSubmit();
              }}
              onSubmit={(event) => {
                event.preventDefault();
                if (!busy) void run();
              }}
            >
              <header>
                <Radix.Title>{title}</Radix.Title>
                <Button icon={X} title="Close" onClick={() => close()} />
              </header>
              <div className="dialog-body">{children}</div>
              {failure && (
                <p className="failure" role="alert">
                  {failure}
                </p>
              )}
              {(submit ?? footer) && (
                <footer>
                  {footer}
                  <span className="spacer" />
                  <Button className="outlined" onClick={() => close()}>
                    {submit ? "Cancel" : "Done"}
                  </Button>
                  {submit && (
                    <Button type="submit" className="primary" disabled={submit.disabled} aria-busy={busy}>
                      {submit.title}
                    </Button>
                  )}
                </footer>
              )}
            </form>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
