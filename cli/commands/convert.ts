import { InvalidArgumentError, Option, type Command } from "commander";
import type { Adjustments } from "../../shared/formats/reading/adjustments.ts";
import { FORMAT_NAMES, type FormatName } from "../../shared/formats/catalogue.ts";
import { checkOutputFile } from "../check-output.ts";
import { interruptSignal } from "../interrupt.ts";
import { namedVideo } from "../named-video.ts";
import { noteReport } from "../print.ts";

interface Options extends Adjustments {
  to: FormatName;
  out: string;
  format?: FormatName;
  video?: string;
  seqinfo?: string;
  force: boolean;
}

const numberThat = (passes: (value: number) => boolean, wanted: string) => (text: string) => {
  if (text.trim() !== "" && passes(Number(text))) return Number(text);
  throw new InvalidArgumentError(`Give ${wanted}.`);
};

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("write annotations in another format, with no project")
    .argument("<file>", "the annotations: a file, folder or zip")
    .addOption(new Option("--to <name>", "what to write").choices(FORMAT_NAMES).makeOptionMandatory())
    .requiredOption("--out <path>", "a folder, a .zip, or for just the boxes a .txt, .csv, .xml or .json")
    .addOption(
      new Option("--format <name>", "what is read, where its content does not tell").choices(FORMAT_NAMES),
    )
    .addOption(new Option("--video <path>", "their video, for its size and length").conflicts("seqinfo"))
    .option("--seqinfo <file>", "or a seqinfo.ini that gives those")
    .option(
      "--pixel-origin <n>",
      "what the file calls the first pixel",
      numberThat((n) => n === 0 || n === 1, "0 or 1"),
    )
    .option("--frame-offset <n>", "added to every frame", numberThat(Number.isSafeInteger, "a whole number"))
    .option(
      "--scale <factor>",
      "multiplies every coordinate",
      numberThat((n) => n > 0 && n < Infinity, "a number above 0"),
    )
    .option("--force", "replace existing files", false)
    .action(async (file: string, options: Options) => {
      const { out, force, video, seqinfo } = options;
      checkOutputFile(
        out,
        force,
        [file, video, seqinfo].filter((path) => path !== undefined),
      );
      const { convertFile } = await import("../../engine/annotation-files/convert-file.ts");
      const known = await namedVideo(options);
      noteReport(await convertFile(file, options, { ...options, video: known, signal: interruptSignal() }));
    });
}
