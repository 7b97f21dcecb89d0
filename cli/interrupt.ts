const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Calls `stop` at the first Ctrl+C or request to end, instead of dying. A later Ctrl+C ends the process at once. */
export function onInterrupt(stop: () => void): void {
  let first: number | undefined;
  for (const signal of SIGNALS)
    process.on(signal, () => {
      // npm passes on a signal that the terminal has already sent here, so one keystroke can arrive twice.
      if (first !== undefined) return void (Date.now() - first > 500 && process.exit(130));
      first = Date.now();
      stop();
    });
}
