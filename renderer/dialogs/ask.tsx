import { describeError, NEEDS_FORCE } from "../../shared/user-error.ts";
import { Button } from "../controls/command-button.tsx";
import { Dialog, showDialog } from "./dialog.tsx";

/** Enter takes the first choice. */
export function ask<Value>(
  question: string,
  [first, ...others]: { title: string; value: Value }[],
): Promise<Value | undefined> {
  return showDialog<Value>((close) => (
    <Dialog
      title={question}
      className="question"
      close={close}
      submit={{ title: first!.title, run: () => close(first!.value) }}
      footer={others.map(({ title, value }) => (
        <Button key={title} className="outlined" onClick={() => close(value)}>
          {title}
        </Button>
      ))}
    />
  ));
}

/** Writes without replacing anything; if something is in the way, asks, and writes again. */
export async function withConsent<T>(write: (force: boolean) => Promise<T>): Promise<T | undefined> {
  try {
    return await write(false);
  } catch (error) {
    const message = describeError(error);
    if (!message.endsWith(NEEDS_FORCE)) throw error;
    return (await ask(message.replace(NEEDS_FORCE, ""), [{ title: "Replace it", value: true }]))
      ? write(true)
      : undefined;
  }
}
