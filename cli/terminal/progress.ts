import { SingleBar } from "cli-progress";
import type { Progress } from "../../shared/model-info.ts";

/** A log gets a line when a stage has lasted this long, and again as often. */
const LOG_EVERY_MS = 5000;

let shown: { stage: string; bar: SingleBar | null; logged: number } | null = null;

function describeAmount({ done, total, unit }: Progress): string {
  const count = (amount: number) => (unit === "bytes" ? (amount / 1e6).toFixed(1) : amount);
  if (total === 0 && done === 0) return "";
  return `${count(done)}${total > 0 ? ` of ${count(total)}` : ""} ${unit === "bytes" ? "MB" : unit}`;
}

function startBar(progress: Progress): SingleBar {
  const { stage, total, done } = progress;
  const format = total > 0 ? "{stage} {bar} {amount}, {eta_formatted} left" : "{stage} {amount}";
  const bar = new SingleBar({
    format,
    barsize: 24,
    barCompleteChar: "━",
    barIncompleteChar: "─",
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 50,
  });
  bar.start(total, done, { stage, amount: describeAmount(progress) });
  return bar;
}

/** Shows progress on standard error: a bar on a terminal, else a line now and then. Null takes it away. */
export function showProgress(progress: Progress | null): void {
  if (shown?.stage !== progress?.stage) {
    shown?.bar?.stop();
    shown = progress && {
      stage: progress.stage,
      bar: process.stderr.isTTY ? startBar(progress) : null,
      logged: Date.now(),
    };
  }
  if (!shown || !progress) return;
  const amount = describeAmount(progress);
  if (shown.bar) {
    shown.bar.setTotal(progress.total);
    shown.bar.update(progress.done, { amount });
  } else if (Date.now() - shown.logged >= LOG_EVERY_MS) {
    shown.logged = Date.now();
    process.stderr.write(`${[progress.stage, amount].filter(Boolean).join(": ")}\n`);
  }
}
