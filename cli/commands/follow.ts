import { InvalidArgumentError, Option, type Command } from "commander";
import type { Box } from "../../shared/box.ts";
import { DEVICE_CHOICES, PRESETS } from "../../shared/model-info.ts";
import { followObject } from "../follow-object.ts";

const DIRECTIONS = ["forward", "backward", "both"];
const SEARCH_FACTORS = { least: 1.5, most: 20 };

function parseBox(text: string): Box {
  const numbers = text.split(",").map((cell) => (cell.trim() === "" ? NaN : Number(cell)));
  if (numbers.length !== 4 || !numbers.every(Number.isFinite))
    throw new InvalidArgumentError("Give four numbers: left, top, width and height, such as 120,80,40,90.");
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  return { x, y, width, height };
}

function parseFrame(text: string): number {
  if (!/^\d{1,15}$/.test(text) || Number(text) < 1)
    throw new InvalidArgumentError("Give a whole number. Frames count from 1.");
  return Number(text);
}

function parseSearchFactor(text: string): number {
  const { least, most } = SEARCH_FACTORS;
  if (Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
}

export function addFollow(program: Command): void {
  program
    .command("follow")
    .description("follow one object from a box, and write an x,y,w,h line for every frame")
    .argument("<video>", "a video file, folder of images or MOT sequence folder")
    .requiredOption("--box <x,y,w,h>", "the object, in pixels from 0", parseBox)
    .requiredOption("--out <file>", "where the boxes go")
    .option("--frame <number>", "the frame that the box is on", parseFrame, 1)
    .addOption(new Option("--direction <name>", "from that frame").choices(DIRECTIONS).default("forward"))
    .option("--model <id>", 'an ID from "models list", or a model file (default: sam2)')
    .addOption(new Option("--preset <name>", "speed against accuracy").choices(PRESETS).default("balanced"))
    .option("--search-factor <number>", "the search window's side, in sizes of the object", parseSearchFactor)
    .addOption(new Option("--device <name>", "where the model runs").choices(DEVICE_CHOICES).default("auto"))
    .option("--force", "replace an existing file", false)
    .action(followObject);
}
