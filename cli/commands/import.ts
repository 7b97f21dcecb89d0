import { Option, type Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { EXPORT_FORMATS, type ExportFormat } from "../../shared/calls/exchange.ts";
import { note, noteReport } from "../print.ts";
import { withProject } from "../with-project.ts";

interface Options {
  project: string;
  video?: string;
  format?: ExportFormat;
  existing?: "renumber" | "replace";
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("add a file's annotations to a project")
    .argument("<file>", "the annotations")
    .requiredOption("--project <file>", "the project, which is made if need be")
    .option("--video <path>", "their video, folder or seqinfo.ini, where the project does not settle that")
    .addOption(new Option("--format <name>", "where it cannot be told from the file").choices(EXPORT_FORMATS))
    .addOption(
      new Option(
        "--existing <way>",
        "where IDs are taken: renumber the new tracks, or replace all old ones",
      ).choices(["renumber", "replace"]),
    )
    .action(async (file: string, { project, video, format, existing }: Options) => {
      statSync(file);
      await withProject(project, async (engine) => {
        const added = video === undefined ? undefined : await engine.addVideo({ path: resolve(video) });
        note(added?.warning ?? null);
        noteReport(await engine.importFile({ path: resolve(file), video: added?.key, format, existing }));
      });
    });
}
