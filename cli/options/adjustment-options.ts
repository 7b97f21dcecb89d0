import { InvalidArgumentError, type Command } from "commander";
import { parseNumber } from "./parse-number.ts";

function parseOrigin(text: string): number {
  if (text !== "0" && text !== "1") throw new InvalidArgumentError("Give 0 or 1.");
  return Number(text);
}

/** Adds the options that fill in `Adjustments`. */
export const withAdjustments = (command: Command): Command =>
  command
    .option("--origin, --pixel-origin <0|1>", "what the file calls the first pixel", parseOrigin)
    .option("--frame-offset <frames>", "add this to every frame", parseNumber({ whole: true }))
    .option(
      "--scale <factor>",
      "multiply every coordinate by this",
      parseNumber({ least: 0.001, most: 1000 }),
    );
