import { Option, type Command } from "commander";
import type { Adjustments } from "../../shared/formats/reading/adjustments.ts";
import { FORMAT_NAMES, type FormatName } from "../../shared/formats/catalogue.ts";
import { withAdjustments } from "../options/adjustment-options.ts";
import { checkOutputFile } from "../options/check-output.ts";
import { interruptSignal } from "../terminal/interrupt.ts";
import { namedVideo } from "../options/named-video.ts";
import { noteReport } from "../terminal/print.ts";

interface Options extends Adjustments {
  to: FormatName;
  out: string;
  format?: FormatName;
  video?: string;
  seqinfo?: string;
  force: boolean;
}

export function addConvert(program: Command): void {
  const command = program
    .command("convert")
    .description("write annotations in another format, with no project")
    .argument("<file>", "the annotations: a file, folder or zip")
    .addOption(new Option("--to <name>", "what to write").choices(FORMAT_NAMES).makeOptionMandatory())
    .requiredOption("--out <path>", "a folder, a .zip, or for just the boxes a .txt, .csv, .xml or .json")
    .addOption(
      new Option("--format <name>", "what is read, where its content does not tell").choices(FORMAT_NAMES),
    )
    .addOption(new Option("--video <path>", "their video, for its size and length").conflicts("seqinfo"))
    .option("--seqinfo <file>", "or a seqinfo.ini that gives those");
  withAdjustments(command)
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
