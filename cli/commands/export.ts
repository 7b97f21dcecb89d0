import { Option, type Command } from "commander";
import { resolve } from "node:path";
import { EXPORT_FORMATS, type ExportFormat } from "../../shared/calls/exchange.ts";
import { checkOutputFile } from "../check-output.ts";
import { noteReport } from "../print.ts";
import { withEngine } from "../with-engine.ts";

interface Options {
  format: ExportFormat;
  out: string;
  images?: boolean;
  force: boolean;
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a project's annotations")
    .argument("<project>", "the project")
    .addOption(new Option("--format <name>", "what to write").choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption("--out <path>", "a folder, or for just the rows of one video a name ending in .txt")
    .option("--images", "also write every frame, to img1/")
    .option("--force", "replace existing files", false)
    .action(async (project: string, { format, out, images, force }: Options) => {
      checkOutputFile(out, force, [project]);
      await withEngine(async (engine) => {
        await engine.openProject({ path: resolve(project), create: false });
        noteReport(await engine.exportFiles({ format, out: resolve(out), images, force }));
      });
    });
}
