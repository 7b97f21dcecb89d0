import { UserError } from "../../shared/user-error.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Calls `stop` at the first Ctrl+C or request to end, instead of dying. A later one ends the process at once. */
export function onInterrupt(stop: () => void): void {
  let first: number | undefined;
  for (const signal of SIGNALS)
    process.on(signal, () => {
      // npm passes on a signal that the terminal has already sent here, so one keystroke can arrive twice.
      if (first !== undefined) return void (Date.now() - first > 500 && process.exit(1));
      first = Date.now();
      stop();
    });
}

/** For work that must tidy up after Ctrl+C. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  onInterrupt(() => controller.abort(new UserError("Cancelled.")));
  return controller.signal;
}
