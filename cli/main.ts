#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { existsSync } from "node:fs";
import { description, version } from "../package.json";
import { describeError } from "../shared/user-error.ts";
import { addOpen } from "./commands/open.ts";
import { addServe } from "./commands/serve.ts";
import { note } from "./print.ts";

const program = new Command("trackbench")
  .description(description)
  .version(version)
  .usage("[path] | <command> [options]")
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

for (const add of [addOpen, addServe]) add(program);

/** A bare word that names nothing on disk is a mistyped command, and is reported as one. */
function meansOpen([first]: string[]): boolean {
  if (first === undefined) return true;
  if (first.startsWith("-") || program.commands.some((command) => command.name() === first)) return false;
  return /[./\\]/.test(first) || existsSync(first);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  note(describeError(error));
  process.exitCode = 1;
}

// A reader such as `head` may leave early. That is no failure, and no reason to drop work that is being saved.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
process.stderr.on("error", () => undefined);
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});

const words = process.argv.slice(2);
await program.parseAsync(meansOpen(words) ? ["open", ...words] : words, { from: "user" }).catch(fail);
