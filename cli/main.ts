#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { existsSync } from "node:fs";
import { description, version } from "../package.json";
import { describeError } from "../shared/user-error.ts";
import { note } from "./terminal/print.ts";

/** Only the one that is called is loaded, since start-up is much of a short command's time. */
const COMMANDS = new Map([
  ["open", async () => (await import("./commands/open.ts")).addOpen],
  ["serve", async () => (await import("./commands/serve.ts")).addServe],
  ["sample", async () => (await import("./commands/sample.ts")).addSample],
  ["info", async () => (await import("./commands/info.ts")).addInfo],
  ["frames", async () => (await import("./commands/frames.ts")).addFrames],
  ["track", async () => (await import("./commands/track.ts")).addTrack],
  ["follow", async () => (await import("./commands/follow.ts")).addFollow],
  ["import", async () => (await import("./commands/import.ts")).addImport],
  ["export", async () => (await import("./commands/export.ts")).addExport],
  ["eval", async () => (await import("./commands/eval.ts")).addEval],
  ["restore", async () => (await import("./commands/restore.ts")).addRestore],
  ["cuda", async () => (await import("./commands/cuda.ts")).addCuda],
  ["review", async () => (await import("./commands/review.ts")).addReview],
  ["learn", async () => (await import("./commands/learn.ts")).addLearn],
  ["convert", async () => (await import("./commands/convert.ts")).addConvert],
  ["models", async () => (await import("./commands/models.ts")).addModels],
]);

const program = new Command("trackbench")
  .description(description)
  .version(version)
  .usage("[path] | <command> [options]")
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

/** A bare word that names nothing on disk is a mistyped command, and is reported as one. */
function meansOpen([first]: string[]): boolean {
  if (first === undefined) return true;
  if (first.startsWith("-") || COMMANDS.has(first)) return false;
  return /[./\\]/.test(first) || existsSync(first);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  // A reader such as `head` may leave early, which is no failure.
  if ((error as NodeJS.ErrnoException | null)?.code === "EPIPE") return;
  note(describeError(error));
  process.exitCode = 1;
}

process.stdout.on("error", fail);
process.stderr.on("error", () => undefined);
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit(1);
});

const words = process.argv.slice(2);
if (meansOpen(words)) words.unshift("open");
const called = COMMANDS.get(words[0]!);
for (const load of called ? [called] : COMMANDS.values()) (await load())(program);
await program.parseAsync(words, { from: "user" }).catch(fail);
